"""Who signed a document and when, and who appeared for the prosecution."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from legal_ner_core.judgment.entries import PERSON
from legal_ner_core.judgment.model import TOLD, Judgment, Value, Words, distinct, words_of
from legal_ner_core.judgment.titles import ANY_TITLE, PART_OF, Part, titles_of
from legal_ner_core.judgment.values.dates import FULL_DATE, dates_in
from legal_ner_core.text.names import COMMON_SURNAMES, SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import segment

_RANK = "(?:（代）|代理?|助理|人民|见习|实习|主审|承办|副)?"
_TITLE = titles_of(Part.JUDGE, Part.CLERK, Part.COURT_STAFF).replace("书", "书\n?")
_SIGNER = Pattern(
    f"{_RANK}(?P<title>{_TITLE})(?:（[代兼]理?）)?：?\n?（?",
    finds=["代理审判员", "书记员（代）："],
)
_NAME = Pattern(
    rf"(?:{HAN}|[·.×x*？\ue000-\uf8ff\ufffd]|(?<=某)\d(?!\d))+", finds=["温禾", "阿依古丽·买买提"]
)
_COLLEAGUE = Pattern(
    f"(?:{SURNAME}){HAN}{{1,2}}(?=\n|$|{_SIGNER}|[二2][〇○0o零])", finds=["贺明远"]
)
_TWO_NAMES = Pattern(
    f"^(?P<it>...(?=[{COMMON_SURNAMES}]..$)|(?:{SURNAME})..?(?=[{COMMON_SURNAMES}]..?$))",
    finds={"贺明远邵青": "贺明远", "温禾贺明远": "温禾"},
    ignores=["阿依古丽娜"],
)
_LABEL = Pattern(
    "(?:裁判|判决|落款)?日期|书记人员|审判辅助人员", finds=["裁判日期"]
)  # A database's.
_CERTIFIED = Pattern("本[件文]与原[本件]核对无[异误]", finds=["本件与原本核对无异"])
_DAY = Pattern(
    f"{FULL_DATE}|[12一二].{{3}}年.{{0,3}}月[^\n书审法]{{0,4}}", finds=["二〇二〇年月日"]
)
_FIRST_LINE = Pattern(f"{_SIGNER}|{FULL_DATE}(?=\n?{_RANK}(?:审判|书记))", finds=["审判长"])
_AFTER_A_NAME = Pattern(
    f"{_SIGNER}|{_DAY}|{_CERTIFIED}|{_LABEL}|附[：录件法相本\n]|附$|本(?:案|判决|裁定)|相关法|执行|邮编|第\\d|法律条",
    finds=["附："],
)
_BETWEEN = Pattern(
    f"(?:[\n、，；。：）]|&#?[a-z\\d]+|（[^（）]{{1,4}}）|{_CERTIFIED}|{_LABEL})*",
    finds=["（兼）\n", "本件与原本核对无异"],
)
_LONGEST_NAME, _LONGEST_TRANSLITERATION, _LONGEST_BLOCK = 4, 20, 600

_APPEARING = Pattern("[出到]庭|出席", finds=["出庭"])
_PROSECUTOR = Pattern(
    f"(?:{titles_of(Part.PROSECUTOR)}|检察院指派(?!.{{0,6}}检察))(?P<it>(?:(?!{ANY_TITLE}|[代助]理|副检察|原审|[出到]庭|出席|依法|分别|[等及和])[^，])+)",
    finds={"代理检察员温禾、贺岚，书记员邹岚": "温禾、贺岚"},
)
_SPEAKING = Pattern("认为|提出|发表|关于|意见|职务|检察|的$|附带", finds=["认为"])
_REPORTED_BENCH = Pattern(
    "生效裁判(?:审判人员|合议庭成员)：(?P<it>[^）。\n]+)",
    finds={"（生效裁判审判人员：温禾、贺岚）": "温禾、贺岚"},
)
_LISTING = Pattern("、", finds=["、"])


def signatures_in(whole: Passage) -> Passage | None:
    """The first run of titles with names, and perhaps a date, that is no part of a sentence."""
    for match in _FIRST_LINE.finditer(whole.text):
        at = match.start()
        if whole.may_start_a_line(at) or whole.text[at - 1] in "）、":
            rest = whole[at : at + _LONGEST_BLOCK]
            lines = list(_lines(rest))
            block = rest[: lines[-1][1].end - rest.start]
            is_signed = len(lines) > 1 and any(part in (None, Part.CLERK) for part, _ in lines)
            following = whole.text[at + len(block) : at + len(block) + 2]
            if (is_signed and not following.startswith("，")) or not following.strip("\n。"):
                return block
    return None


def with_signatures(judgment: Judgment) -> Judgment:
    lines = list(_lines(judgment.passage("signatures")))
    days = (
        when for part, day in lines if part is None for when in dates_in(day.reading, day.span)[:1]
    )
    judges = [name for part, name in lines if len(name) > 1 and part == Part.JUDGE]
    reported = judgment.reading.passage().first(_REPORTED_BENCH)
    return replace(
        judgment,
        judges=tuple(map(words_of, judges or (_listed(reported) if reported else ()))),
        clerks=distinct(words_of(name) for part, name in lines if name and part == Part.CLERK),
        date=next((Value(str(when), when.span) for when in days if when.date), None),
        prosecutors=distinct(_prosecutors(judgment)),
    )


def _lines(block: Passage) -> Iterator[tuple[Part | None, Passage]]:
    """Each signer's part with the name, which a draft leaves empty. The date has no part."""
    at, part = 0, None
    while True:
        if signer := _SIGNER.match(block.text, at):
            part, found = (
                PART_OF[signer["title"].replace("\n", "")],
                _name_at(block[signer.end() :]),
            )
        elif day := _DAY.match(block.text, at):
            part, found = None, block.at(day)
        elif part and (colleague := _COLLEAGUE.match(block.text, at)) and _is_a_name(colleague[0]):
            found = block.at(colleague)
        else:
            return
        yield part, found
        between = _BETWEEN.match(block.text, found.end - block.start)
        assert between
        at = between.end()


def _name_at(rest: Passage) -> Passage:
    rest = rest[: 2 * _LONGEST_TRANSLITERATION]
    run = _NAME.match(rest.text)
    name = rest[: min(run.end() if run else 0, len(rest.until(_AFTER_A_NAME)))]
    if len(name) <= _LONGEST_NAME or "·" in name.text:
        return name
    ends = (at for at in range(2, len(name)) if name.may_start_a_line(at))
    return name[: next(ends, len(name.first(_TWO_NAMES) or name))]


def _listed(names: Passage) -> list[Passage]:
    """Parted by marks, or else by spaces."""
    starts = [at for at in range(2, len(names) - 1) if names.may_start_a_line(at)]
    spaced = [names[start:end] for start, end in pairwise([0, *starts, len(names)])]
    return names.split(_LISTING) if "、" in names.text else spaced


def _is_a_name(words: str) -> bool:
    return len(segment(words)) > 1 and not _AFTER_A_NAME.match(words)


def _prosecutors(judgment: Judgment) -> Iterator[Words]:
    """A title in a later sentence is as likely to be followed by what its bearer said."""
    for sentence in judgment.passage(*TOLD).sentences():
        listed = sentence.every(_PROSECUTOR) if _APPEARING.search(sentence.text) else ()
        names = [name for each in listed for name in each.split(_LISTING)]
        if named := [n for n in names if PERSON.fullmatch(n.text) and not _SPEAKING.search(n.text)]:
            yield from map(words_of, named)
            return
