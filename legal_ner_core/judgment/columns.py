"""The cells of a document's tables, where only a column's heading says what a cell holds."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from legal_ner_core.judgment.introductions import is_common
from legal_ner_core.judgment.names import NAME
from legal_ner_core.judgment.titles import ANY_TITLE, PRIVATE, titles_of
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_OF_NAMES = Pattern(
    f".{{0,5}}(?:{ANY_TITLE}|{titles_of(*PRIVATE)}|名字|[^行法]人)(?:姓名|名称)?",
    finds=["被害人姓名", "集资参与人"],
)
_ANY_NAME = Pattern(f"{HAN}{{2,4}}(?<![店厂计])(?<!公司|超市|银行|不详)", finds=["卓玛吉"])
_BETWEEN_NAMES = Pattern("[、，/]|（[^）]*）", finds=["、"])
LINE = Pattern("[^\r\n]+", finds={"1\t贺岚": "1\t贺岚", "时间\n地点": "时间"})
SPACED_CELL = Pattern(r"\S+", finds={"贺岚": "贺岚", "时间 地点": "时间"})
_FEWEST_SPACED_CELLS = 3  # A signature has two.


def cells_of(passage: Passage) -> list[Passage]:
    """Tabs part them in the text as typed. Empty ones count."""
    return _between_tabs(passage, *passage.span) if passage else []


def cells_under(heading: Pattern, whole: Passage) -> Iterator[Passage]:
    """A table is a run of lines with the same number of cells."""
    rows = (_row(whole, *line.span()) for line in LINE.finditer(whole.reading.typed))
    for _, table in groupby(rows, len):
        headings, *others = table
        columns = [n for n, cell in enumerate(headings) if heading.fullmatch(cell.text)]
        yield from (row[n] for row in others for n in columns if row[n])


def names_in_columns(whole: Passage) -> Iterator[Passage]:
    for cell in cells_under(_OF_NAMES, whole):
        for name in cell.split(_BETWEEN_NAMES):
            is_coined = _ANY_NAME.fullmatch(name.text) and not is_common(name.text)
            if (is_coined or NAME.fullmatch(name.text)) and not _OF_NAMES.fullmatch(name.text):
                yield name


def _row(whole: Passage, start: int, end: int) -> list[Passage]:
    """Of a line as typed. A table copied from a page has spaces for its tabs."""
    typed = whole.reading.typed
    if "\t" in typed[start:end]:
        return _between_tabs(whole, start, end)
    spans = [cell.span() for cell in SPACED_CELL.finditer(typed, start, end)]
    return list(map(whole.reading.passage, spans)) if len(spans) >= _FEWEST_SPACED_CELLS else []


def _between_tabs(passage: Passage, start: int, end: int) -> list[Passage]:
    reading = passage.reading
    cuts = [start - 1, *(at for at in range(start, end) if reading.typed[at] == "\t"), end]
    return [reading.passage((before + 1, after)) for before, after in pairwise(cuts)]
