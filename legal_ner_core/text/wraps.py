"""Tell the line breaks that an author typed from those that a page's margin made.

A *row* is what stands between two breaks, and a *line* is the rows that the author wrote as one.
A row runs on if it reaches the margin that the rows around it show. A few cues settle the rest.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
RULES = "|｜│┃║"  # Between the cells of a table that is drawn in characters.

# Widths are counted in Chinese characters.
_NARROWEST, _WIDEST = 9, 80
_USUAL = 16  # A narrower margin is believed only if several rows reach it.
_INDENT = 2
_SLACK = 3  # Justifying, or an indent lost in copying, leaves a full row up to this much short.
_SEVERAL = 3
_STRETCH = 6  # Margins are found stretch by stretch, as a text may mix widths.

_STOPS = "。｡；;：:！!？?"
_CLOSERS = r"”’」』）)》〉】〕］\]"
_CLINGING = f"{_STOPS}{_CLOSERS}，,、%％"
_OPENERS = "“‘（(《〈【"
_SPACE = rf"[^\S{LINE_BREAKS}]"
_ROW = re.compile(rf"({_SPACE}*+)([^{LINE_BREAKS}]*+)(?:\r\n|.|\Z)", re.DOTALL)
_PROSE = re.compile(r"[，。；;]|(?<!\d),|(?<=...)、")  # Not the marks of 1,200 or 一、
_CLAUSE_END = re.compile("[，。；]")
_FULL_STOP = re.compile("[。；]")
# What moves down whole when it does not fit: 12500 | “手 | 元。”
_UNBROKEN = re.compile(rf"[{_OPENERS}]?(?:[!-~]{{1,20}}|.)[{_CLINGING}]{{0,3}}")

# Rows that stand alone, less their spaces.
_COURT = r"[^\W\d的于由向经理对]{2,25}法院"  # 临溪县人民法院
_KIND = "(?:[刑民]事|行政|执行|附带)+(?:判决|裁定|调解|决定)书"  # 刑事判决书
_CASE_NUMBER = r"[（(〔\[]\w{4}[）)〕\]][\w（）()-]{3,25}号(?:之.)?"  # （2019）浙0000刑初12号
_SIGNATURE = r"(?:代理?|助理|人民|见习)?(?:审判[长员]|陪审员|书记员|法官助理)[:：]?[\w·]{2,4}"
_DATE = r"[二一][〇○ＯO0零九]\w\w年\w{1,2}月\w{1,3}日"  # 二〇一九年三月五日
_ALONE = re.compile("|".join([_COURT, _KIND, _CASE_NUMBER, _SIGNATURE, _DATE]))
_NOTE = re.compile("[（(][^（）()]{8,}[）)]")  # （刑期从判决执行之日起计算）
_RULED = re.compile(rf"\t|[{RULES}].*[{RULES}]")
_PAGE_NUMBER = re.compile(  # 3 | - 3 - | 第 3 页 共 8 页
    r"[1-9]\d?|[-–—] ?\d{1,4} ?[-–—]|第 ?\d{1,4} ?页(?:[ ，/]*共 ?\d{1,4} ?页)?"
)
_PAGE_TURN = re.compile(
    rf"(?<=[{LINE_BREAKS}]){_SPACE}*+(?:{_PAGE_NUMBER.pattern}){_SPACE}*+(?=[{LINE_BREAKS}])"
)

# How a line begins.
_ORDINAL = "[一二三四五六七八九十]{1,3}"
_ITEM = (  # 一、 | （二） | 3. | 第二百六十四条　盗窃; but not （二）项 or 3.5元
    rf"(?:{_ORDINAL}、|[（(](?:{_ORDINAL}|\d\d?)[）)]|\d\d?(?:、|[.．](?!\d(?!\d{{3}}年))))"
    r"(?!.{0,3}[项款])|[•●①-⑳]|第[一二三四五六七八九十百零]{1,7}条(?:之.)?[\s【]"
)
_TITLE = (
    "(?:原审|再审|指定|委托|法定|诉讼){0,2}"
    "(?:[原被]告人?|被?(?:上诉|申请|执行)人|被害人|第三人|辩护人|代[理表]人|负责人|公诉机关)"
)
_TITLED = re.compile(_TITLE)
_ENTRY = re.compile(  # 原告：贺岚 | 上诉人（原审被告） | 被告人邵青，男 | 公诉机关临溪县人民检察院
    rf"{_TITLE}(?:[:：]|[（(][原一]审|\w{{2,4}}[，,](?:[男女]|\w+律师)|\w+检察院。?$)"
)
_OPENING = re.compile(f"{_ITEM}|{_ENTRY.pattern}|本院认为|经审理查明|如不服本|附[:：录]")

# How a line ends.
_STOPPED = re.compile(f"[{_STOPS}][{_CLOSERS}]{{0,3}}$")
_LEAD_IN = re.compile("(?:如下|判决|裁定)[:：]$")
_CLOSED = re.compile(f"[{_CLOSERS}]$")
_HEADING = re.compile("(?:(?:判决|裁定|调解|决定)书|案件?)$")

# Breaks that no author makes.
_AT_A_MARK = re.compile(rf"(?<=[，,、{_OPENERS}])\n|\n[{_CLINGING}]")
_IN_A_NUMBER = re.compile(  # 12⏎500元, but not after a whole mobile number or before a year
    r"(?<=\d)(?<!(?<!\d)1\d{10})\n(?:(?!(?:19|20)\d\d年)\d|\.\d|[余多万]?元)|(?<=\d\.)\n\d"
)
_IN_A_NAME = re.compile(r"(?:(?<=被[告害]人\w)|(?<=证人\w))\n(?!被[告害]人|证人)")  # 被害人贺⏎岚清
_LONG_NUMBER = re.compile(r"1\d{10}|\d{17}[\dXx]")  # A mobile or an identity number.


class _Row(NamedTuple):
    text: str
    span: tuple[int, int]
    indent: int
    opens_paragraph: bool  # Only an author indents by two full-width spaces.
    gap: int  # The blank rows above it.
    alone: bool
    page_numbers: tuple[tuple[int, int], ...]  # Those just above it.

    @property
    def unfinished(self) -> bool:
        return not self.alone and self.text[-1] not in _STOPS


def lines(text: str) -> Iterator[tuple[int, int]]:
    """The span of each line, less the spaces around it. A line break inside a span is a wrap."""
    rows = list(_rows(text))
    rooms = [room for document in _documents(rows) for room in _rooms(document)]
    if len(rows) > 1 and _cut_short(rows[0].text, rows[1].text, rooms[1]):
        rooms[0] = min(rooms[0], 0)
    first = 0
    for index, room in enumerate(rooms):
        if index == first:
            yield from rows[index].page_numbers
        if index + 1 == len(rows) or not _runs_on(rows, first, index, room):
            yield rows[first].span[0], rows[index].span[1]
            first = index + 1


def without_page_numbers(line: str) -> str:
    """Spaces in place of each page number at which the line went on to the next page."""
    return _PAGE_TURN.sub(lambda match: " " * len(match[0]), line)


def _rows(text: str) -> Iterator[_Row]:
    gap, page_numbers = 0, list[tuple[int, int]]()
    last = len(text.rstrip())
    for match in _ROW.finditer(text):
        row = match[2].rstrip()
        span = match.start(2), match.start(2) + len(row)
        if not row:
            gap += 1
        elif _PAGE_NUMBER.fullmatch(row) and match.start() and span[1] < last:
            page_numbers.append(span)
        else:
            indent = min(len(match[1].expandtabs()), _INDENT)
            alone = bool(_ALONE.fullmatch(_bare(row)))
            opens = match[1].endswith("\u3000" * _INDENT)
            yield _Row(row, span, indent, opens, gap, alone, tuple(page_numbers))
            gap, page_numbers = 0, []


def _runs_on(rows: Sequence[_Row], first: int, index: int, room: float) -> bool:
    """Whether the line that begins at row `first` goes on after row `index`."""
    row, below, begins = rows[index], rows[index + 1], index == first
    full = room < _SLACK
    opening = _OPENING.match(below.text) and not (full and row.text[-1] == "某")  # 贺某⏎1、贺某2
    if below.opens_paragraph:
        return False
    if begins and (row.alone or _NOTE.fullmatch(row.text) or _in_a_table(row.text, below.text)):
        return False
    if not full and (opening or below.page_numbers):
        return False
    if _ENTRY.match(rows[first].text) and _TITLED.match(below.text) and (opening or not full):
        return False  # The entries of parties.
    if opening and begins and _OPENING.match(row.text) and not _FULL_STOP.search(row.text):
        return False  # A list without stops.
    if not below.alone and _cannot_break(row.text, below.text):
        return True

    end = row.text[-4:]
    heading = _HEADING.search(end) and not _CLAUSE_END.search(rows[first].text + row.text)
    finished = heading or _STOPPED.search(end)
    if finished or _CLOSED.search(end):
        if below.alone or below.indent == _INDENT or (index > 0 and below.gap > row.gap):
            return False
        # Where lines are indented, the want of an indent outweighs the words.
        if rows[first].indent < _INDENT and (opening or _LEAD_IN.search(end)):
            return False
        return room < 0 if finished else full
    if below.gap > row.gap and below is rows[-1] and not _PROSE.search(below.text):
        return False  # A closing word, such as 完.
    return room < 0 if below.alone else full


def _in_a_table(row: str, below: str) -> bool:
    aligned = len(row.split()) == len(below.split()) > 1 and not _PROSE.search(row + below)
    return aligned or bool(_RULED.search(row))


def _cannot_break(row: str, below: str) -> bool:
    if row.isdecimal() and below.isdecimal() and not _LONG_NUMBER.fullmatch(row + below):
        return False  # A column of figures.
    seam = f"{row}\n{below}"
    return any(cue.match(seam, len(row)) for cue in (_AT_A_MARK, _IN_A_NUMBER, _IN_A_NAME))


def _cut_short(row: str, below: str, room_below: float) -> bool:
    """Whether a text's first row is the end of a full one, as a selection may begin anywhere."""
    if _OPENING.match(row) or _TITLED.match(below) or below[0].isdecimal():
        return False
    in_a_sentence = _PROSE.search(row) or _TITLED.search(row)
    goes_on = _FULL_STOP.search(below) or room_below < _SLACK
    return bool(in_a_sentence and goes_on) and max(len(row), len(below)) <= _WIDEST


def _documents(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    """What follows a signature may have been copied from another page."""
    ends = [end for end, row in enumerate(rows, 1) if row.alone and "书记员" in _bare(row.text)]
    return (rows[start:end] for start, end in pairwise([0, *ends, len(rows)]))


def _bare(row: str) -> str:
    return "".join(row.split())


def _columns(text: str) -> float:
    return len(text) - len(text.encode("ascii", "ignore")) / 2


def _rooms(rows: Sequence[_Row]) -> Iterator[float]:
    """What each row would leave of the margin, had it taken the first piece of the next."""
    measured = [_measured(rows, measure) for measure in (len, _columns)]
    for start in range(0, len(rows), _STRETCH):
        near = slice(max(0, start - 2 * _STRETCH), start + 3 * _STRETCH)
        fits = [(*_margin(rows[near], sizes[near]), sizes) for sizes in measured]
        best = max(exact for exact, _, _ in fits)
        likely = [(margin, sizes) for exact, margin, sizes in fits if exact >= best - 1]
        for index in range(len(rows))[start : start + _STRETCH]:
            yield min(sizes[index].room(margin) for margin, sizes in likely)


class _Size(NamedTuple):
    width: float  # Without the marks that may hang past the margin.
    reach: float  # With the first piece of the next row.

    def room(self, margin: float) -> float:
        return margin - self.reach if self.width <= margin + _SLACK else inf


def _measured(rows: Sequence[_Row], measure: Callable[[str], float]) -> list[_Size]:
    pieces = [match[0] for row in rows[1:] if (match := _UNBROKEN.match(row.text))]
    return [
        _Size(
            row.indent + measure(row.text.rstrip(_CLINGING)), row.indent + measure(row.text + piece)
        )
        for row, piece in zip(rows, [*pieces, ""], strict=False)
    ]


def _margin(rows: Sequence[_Row], sizes: Sequence[_Size]) -> tuple[int, float]:
    """How many rows fill the margin exactly, and the margin: infinite if the rows show none."""
    unfinished = [size for row, size in zip(rows[:-1], sizes, strict=False) if row.unfinished]
    if not unfinished or not any(_PROSE.search(row.text) for row in rows):
        return -1, inf
    # A row that was not wrapped, such as a link, must not hide a margin that many others share.
    widths = sorted((size.width for size in unfinished if size.width >= _USUAL), reverse=True)
    shared = (a for a, b in zip(widths, widths[_SEVERAL:], strict=False) if a - b <= 1)
    widest = max((s.width for row, s in zip(rows, sizes, strict=True) if not row.alone), default=0)
    margin = next(shared, widest)
    full = sum(size.room(margin) < _SLACK for size in unfinished)
    exact = sum(size.width <= margin < size.reach for size in unfinished)
    if any(_FULL_STOP.search(row.text) for row in rows):
        shown = full >= _SEVERAL or (margin >= _USUAL and full > 0)
    else:  # Either part of one sentence, or a list whose rows happen to be of a length.
        parallel = 2 * sum(a.text[:2] == b.text[:2] for a, b in pairwise(rows)) >= len(rows) - 1
        shown = margin >= _USUAL and exact >= len(unfinished) * 0.8 and not parallel
    return (exact, margin) if shown and _NARROWEST <= margin <= _WIDEST else (-1, inf)
