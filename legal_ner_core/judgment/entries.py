"""The list of parties that opens a document, with an entry for each who acts for one too."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from legal_ner_core.judgment.titles import Part, parts_in, titles_of
from legal_ner_core.text.names import COMPOUND_SURNAMES, SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import segment

PARTIES = (Part.DEFENDANT, Part.PROSECUTION, Part.PARTY, Part.OUTSIDER, Part.INJURED_PARTY)
_ACTING = (Part.COUNSEL, Part.AGENT, Part.GUARDIAN, Part.OFFICER, Part.INVESTOR)
_LONGEST_LIST, _LONGEST_NAME, _LONGEST_PERSON = 30_000, 50, 16

_STAGE = "(?:原审?|原案|[一二再]审|本诉|刑事|附带|民事|公益|[暨即兼、])"
_ONE_ROLE = f"{_STAGE}*(?:{titles_of(*PARTIES, Part.VICTIM)}|诉讼、原告人)"
_ALSO_ACTING = f"暨[^，。：\n]{{0,30}}{titles_of(*_ACTING)}"
_ROLE = (
    f"(?!、){_ONE_ROLE}(?:(?=[、暨兼及即])及?{_ONE_ROLE})*(?:[一二三四五12345](?=[：（]))?"
    f"(?:：?（[^（）。]{{2,40}}）)*(?:{_ALSO_ACTING})?"
)
_FOR_WHOM = "[^，。；：\n（]{0,24}?"
_OPENING = Pattern(
    f"、?(?:当事人(?:信息)?\n?)?(?:(?P<role>(?>{_ROLE}))(?!{_FOR_WHOM}{titles_of(*_ACTING)})"
    f"|(?P<acting>{_FOR_WHOM}{titles_of(*_ACTING)})(?:（[^（）。]{{1,20}}）)?)"
    f"(?:[：、]|(?<=）)，|{titles_of(Part.PARTY, Part.DEFENDANT)}|（?自[报称](?:姓名|名)?）?)*\n?",
    finds=["上诉人（原审被告人）", "二被告共同委托诉讼代理人：", "附带民事诉讼原告人"],
)
_IN_A_NAME = rf"(?:{HAN}|[×x*？]|(?<=[某×x*])\d{{1,2}}|(?<={HAN})\d(?![\d年]))"
_FOREIGNER = rf"(?:{HAN}{{1,10}}(?:[·.]{HAN}{{1,10}}){{1,3}}|[a-z][a-z.'-]{{2,40}})"
_BODY = Pattern(
    "公司|[厂店院局会所社行心部场站馆校处室厅园队城团库堂庄坊楼吧铺]|政府|超市|大学|中学|小学|管理人|小组",
    finds={"青禾食品有限公司": "公司"},
)
_NAME = Pattern(
    "(?:[^，。；：（）\n]|（[^（），。]{1,12}）(?=[^，。；（\n]))+",
    finds={"青禾（临溪）食品有限公司（以下简称青禾公司），": "青禾（临溪）食品有限公司"},
)
PERSON = Pattern(f"{_FOREIGNER}|{_IN_A_NAME}{{2,4}}", finds=["邵青", "贺某1", "阿依古丽·买买提"])
_SURNAMED = Pattern(f"{SURNAME}|阿|[a-z]", finds={"高兴": "高"})
_SEATED = Pattern("(?:（[^（）]*）)?[，。](?:住所|地址|经营场所|统一社会)", finds=["，住所"])
_SEX_FOLLOWS = Pattern(
    "(?:（[^（）]*）)?，(?:[男女][，。]|曾用名|别名|又名)", finds=["，男，", "（绰号阿青），女。"]
)
_SEX_WITHOUT_A_COMMA = Pattern("(?<=..)[男女]$", finds={"邵青男": "男"})
_NARRATIVE = Pattern(
    "[与因于犯诉称辩]|无罪|到庭|不服|纠纷|参加|提出|认为|请求", finds={"邵青犯盗窃罪": "犯"}
)
_NO_BODY = Pattern(
    f"{titles_of(*PARTIES)}|纠纷|罪|因[涉本犯]|[辩诉]称|指控|不服|[窃盗骗抢]|[来窜进]到|进入"
    r"|^.{2,4}[在到至去](?![县市区])|\d{4}年|\d月",
    finds={"邵青盗窃超市": "盗"},
    ignores=["临溪县青禾食品有限公司"],
)
_PROCEDURE = Pattern(
    "(?<!涉嫌)(?:检察院|公诉机关)[^。]*(?:指控|提起公诉)|一案|法院(?:[审受]理|于[^。]*作出)"
    "|本院[^。]{0,30}(?:[审受]理|立案|作出)|[审受]理了|向本院|提起[控自]诉|诉称|审理经过|查明"
    "|指控|本院认为|[判裁][决定]如下|执行机关|报[请送]本院"
    "|^[^，被]{0,30}(?:法院|[原一]审|原判)(?:判决)?(?:认定|认为)"
    r"|^[^，被曾因经\d]{0,30}法院(?:依法)?(?:作出|[以的]?（\d{4}）|一审)",
    finds={"临溪县人民检察院以起诉书指控": "检察院以起诉书指控"},
)
_PAST = Pattern(
    "^(?:[^，]{0,20}，)?[^，]{0,16}?(?:曾[因于被]|因[犯涉])|(?:羁押|拘留|逮捕|候审)$",
    finds=["曾因"],
)
_RUN_ON = Pattern(f"、{_ROLE}：", finds={"检察院、原审被告人：邵青": "、原审被告人："})
_AFTER_A_COMMA_LOST = Pattern("、(?:因|[男女]$|住)", finds=["、因"])
_FIRST_PARTY = Pattern(f"(?<=[。\n]){_ROLE}：", finds={"。原告：温禾": "原告："})
_LONGEST_SUMMARY = 2000
_LISTING = Pattern("、", finds=["、"])
_STOP = Pattern("[。\n]", finds=["。"])


@dataclass(frozen=True)
class Entry:
    passage: Passage
    title: Passage
    names: tuple[Passage, ...]
    acts_for_a_party: bool

    @property
    def parts(self) -> set[Part]:
        return parts_in(self.title.text)


def late_list(rest: Passage) -> Passage | None:
    """A reported case has its summary before the parties."""
    first = rest[:_LONGEST_SUMMARY].first(_FIRST_PARTY)
    return rest[first.start - rest.start :] if first else None


def entries_in(rest: Passage) -> list[Entry]:
    """`rest` follows the heading. The list ends where the procedure or the facts begin."""
    rest = rest[:_LONGEST_LIST]
    starts = [at for at in range(len(rest)) if _may_open(rest, at)]
    found: list[tuple[int, Passage, bool]] = []
    end = len(rest)
    for start, following in pairwise([*starts, len(rest)]):
        if found and start < found[-1][1].end - rest.start + 1:
            continue
        line = rest[start : start + 400].until(_STOP)
        opening = _OPENING.match(rest.text, start)
        if opening and list(_names(rest[opening.end() : opening.end() + 120])):
            found.append((start, rest.at(opening), not opening["role"]))
        elif _ends_the_list(line, rest[start:following]) or (not found and "，" in line.text):
            end = start
            break
    return [
        _entry(rest[start:following], opening, acts)
        for (start, opening, acts), following in zip(
            found, [*(each[0] for each in found[1:]), end], strict=False
        )
    ]


def _may_open(rest: Passage, at: int) -> bool:
    return rest.text[at] != "\n" and (
        rest.may_start_a_line(at) or at == 0 or bool(_RUN_ON.match(rest.text, at))
    )


def _ends_the_list(line: Passage, piece: Passage) -> bool:
    starts_a_sentence = piece.reading.text[piece.start - 1 : piece.start] not in ("：", "；")
    return starts_a_sentence and bool(_PROCEDURE.search(line.text)) and not _PAST.search(line.text)


def _entry(passage: Passage, opening: Passage, acts: bool) -> Entry:
    match = _OPENING.match(opening.text)
    assert match
    names = tuple(_names(passage[len(opening) :]))
    return Entry(passage, opening.at(match, "acting" if acts else "role"), names, acts)


def _names(rest: Passage) -> Iterator[Passage]:
    """None if the title opens a sentence, as in 被告人邵青窃得手机."""
    if not (match := _NAME.match(rest.text)):
        return
    run = _to_the_line_end(rest.at(match))
    run = run[: len(rest.until(_RUN_ON))].until(_AFTER_A_COMMA_LOST)
    is_introduced = bool(_SEX_FOLLOWS.match(rest.text, len(run)))
    is_set_off = rest.reading.text[rest.start - 1] in "：）" and len(run) <= _LONGEST_NAME
    names = [n.until(_SEX_WITHOUT_A_COMMA) if len(n) > 3 else n for n in run.split(_LISTING)]
    are_people = all(PERSON.fullmatch(name.text) for name in names)
    is_a_body = is_set_off or _BODY.search(run.text[-4:]) or _SEATED.match(rest.text, len(run))
    if are_people and (is_introduced or not any(_runs_into_a_word(n.text) for n in names)):
        yield from names
    elif (is_introduced and len(run) < _LONGEST_PERSON) or (
        is_a_body and not _NO_BODY.search(run.text)
    ):
        yield run


def _runs_into_a_word(name: str) -> bool:
    """As 贺岚报案 does, or the 指控 of 公诉机关指控."""
    last = segment(name)[-1]
    if last == name:
        return not _SURNAMED.match(name)
    is_long = len(name) > (4 if name.startswith(COMPOUND_SURNAMES) else 3)
    ends_in_a_word = len(last) > 1 and "某" not in last and not name.isascii()
    return bool(_NARRATIVE.search(name[2:])) or (is_long and ends_in_a_word)


def _to_the_line_end(run: Passage) -> Passage:
    """Where a space ends the line, the next entry follows the name at once."""
    for at in range(2, len(run)):
        if run.may_start_a_line(at) and (_OPENING.match(run.text, at) or len(run) - at > 4):
            return run[:at]
    return run
