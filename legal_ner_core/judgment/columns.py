"""The cells of a document's tables, where only a heading says what a cell holds."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from legal_ner_core.judgment.grids import Grid, Row
from legal_ner_core.judgment.introductions import is_common
from legal_ner_core.judgment.names import NAME
from legal_ner_core.judgment.titles import ANY_TITLE, PRIVATE, titles_of
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_OF_NAMES = Pattern(
    f".{{0,5}}(?:{ANY_TITLE}|{titles_of(*PRIVATE)}|名字|[^行法]人)(?:姓名|名称)?",
    finds=["被害人姓名", "集资参与人"],
)
_A_HEADING = Pattern(
    f"{HAN}{{0,6}}(?:[人者号码址]|[姓户别]名|曾用名|名称|[户车机失事]主|电话|住所|地点|日期|时间|[金数]额|价值|"
    "性别|年龄|民族|籍贯|职业|单位|关系|方式|情况|备注|财物|物品)(?:（.{1,4}）)?：?",
    finds=["联系电话", "金额（元）"],
)
_ANY_NAME = Pattern(f"{HAN}{{2,4}}(?<![店厂计])(?<!公司|超市|银行|不详)", finds=["卓玛吉"])
_BETWEEN_NAMES = Pattern("[、，/]|（[^）]*）", finds=["、"])


def cells_headed(heading: Pattern, grids: Sequence[Grid]) -> Iterator[Passage]:
    """Below such a heading, or to its right in a form."""
    for grid in grids:
        for row, headings in _with_headings(grid, heading):
            pairs = row.under(headings) if headings else pairwise(row.cells)
            yield from (cell for head, cell in pairs if cell and _says(heading, head))


def names_in_columns(grids: Sequence[Grid]) -> Iterator[Passage]:
    for name in (n for cell in cells_headed(_OF_NAMES, grids) for n in cell.split(_BETWEEN_NAMES)):
        is_coined = _ANY_NAME.fullmatch(name.text) and not is_common(name.text)
        if (is_coined or NAME.fullmatch(name.text)) and not _is_a_heading(name):
            yield name
    for cell in _cells_adrift(_OF_NAMES, grids):
        if NAME.fullmatch(cell.text) and not (is_common(cell.text) or _is_a_heading(cell)):
            yield cell


def places_of_headings(grids: Sequence[Grid]) -> set[int]:
    """No name stands there, though 金额 follows 被害人 as one would."""
    rows = (row for grid in grids for row in grid if row.may_head_a_table)
    cells = (cell for row in rows for cell in row.filled)
    headings = (c for c in cells if _A_HEADING.fullmatch(c.text) and _is_a_word(c))
    return {at for cell in headings for at in range(*cell.span)}


def _is_a_word(cell: Passage) -> bool:
    """And no phrase, such as 贺岚的电话, that may hold a name."""
    return is_common(cell.text.partition("（")[0]) or cell.text == "曾用名"


def _cells_adrift(heading: Pattern, grids: Sequence[Grid]) -> Iterator[Passage]:
    """Where a row lacks a cell, any of its others may belong under the heading."""
    for grid in grids:
        for row, headings in _with_headings(grid, heading):
            yield from row.filled if headings and row.is_ruled and not row.under(headings) else ()


def _with_headings(grid: Grid, heading: Pattern) -> Iterator[tuple[Row, Row | None]]:
    """Each row that may hold such a cell, with the row that heads it. A form has none."""
    if _is_a_form(grid):
        yield from ((row, None) for row in grid)
        return
    headings = None
    for row in grid:
        is_headed = headings and row.under(headings)
        if not is_headed and row.may_head_a_table and any(_says(heading, c) for c in row.cells):
            headings = row
        elif headings:
            yield row, headings


def _is_a_form(grid: Grid) -> bool:
    """Its headings run down the left, and not along the top."""
    rows = [row.filled for row in grid if row.is_ruled and len(row.filled) > 1]
    if not rows:
        return False
    left, top = (
        sum(map(_is_a_heading, cells)) / len(cells) for cells in ([row[0] for row in rows], rows[0])
    )
    return left > top and not _is_a_heading(rows[0][1])


def _is_a_heading(cell: Passage) -> bool:
    return bool(_A_HEADING.fullmatch(cell.text)) or _says(_OF_NAMES, cell)


def _says(heading: Pattern, cell: Passage) -> bool:
    return bool(heading.fullmatch(cell.text.removesuffix("：")))
