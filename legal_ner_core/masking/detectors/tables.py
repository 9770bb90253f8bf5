"""Details in a table, which a column's heading points out whatever their shape."""

from collections.abc import Iterator

from legal_ner_core.judgment.columns import cells_headed
from legal_ner_core.judgment.grids import cells_of, grids_in
from legal_ner_core.masking.detectors import numbers, plates
from legal_ner_core.masking.detectors.homes import below_the_county
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage


def _heading(labels: str, example: str) -> Pattern:
    return Pattern(f".{{0,5}}(?:{labels})(?:编?号码?)?", finds=[example])


_OF_HOMES = _heading(
    "住[址所处]地?|(?:居住|户籍|户口)(?:所在)?地址?|地址|房[屋号产](?:坐落|位置)?", "住址"
)
_OF_NUMBERS = {
    "id_number": _heading(numbers.ID_LABELS, "护照号码"),
    "plate": _heading(plates.LABELS, "车牌号"),
    "contact": _heading(numbers.CONTACT_LABELS, "联系电话"),
    "account": _heading(numbers.ACCOUNT_LABELS, "收款账号"),
}
# A column headed 微信 may hold sums.
_NO_SUM = Pattern(r"[a-z\d_-]{7}(?![\d.]*[元万])|[a-z][a-z\d_-]{4}", finds=["1234567"])
_A_NUMBER = Pattern(r"[\d_.，]*", finds=["12"])


def details_in_columns(whole: Passage) -> Iterator[tuple[Passage, str]]:
    grids = grids_in(whole.reading)
    homes = map(below_the_county, cells_headed(_OF_HOMES, grids))
    yield from ((home, "address") for home in homes if len(home) > 2)
    for kind, heading in _OF_NUMBERS.items():
        yield from ((c, kind) for c in cells_headed(heading, grids) if _NO_SUM.search(c.text))


def within_cells(detail: Passage, kind: str, names: set[str]) -> list[Passage]:
    """Words read as one address may have run over the row's number and its person, and digits
    read as one account over the sum beside it."""
    cells = cells_of(detail)
    if len(cells) < 2:
        return [detail]
    if kind in _OF_NUMBERS:
        return [cell for cell in cells if len(cell) >= numbers.SHORTEST] or [*filter(None, cells)]
    return [cell for cell in cells if not (cell.text in names or _A_NUMBER.fullmatch(cell.text))]
