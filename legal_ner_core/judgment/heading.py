"""The court, the case number, and the kind and instance of a document."""

from collections.abc import Iterator
from dataclasses import replace

from legal_ner_core.judgment.model import Judgment, Value, Words, optional_words
from legal_ner_core.judgment.titles import ANY_TITLE
from legal_ner_core.judgment.values.citations import CASE_NUMBER
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_LONGEST, _LONGEST_LINE = 600, 80

_COURT = Pattern(
    f"(?:(?![书案审罪]|法院)(?:{HAN}|[×x*])){{0,30}}(?<=...)(?<!审理)法院(?:{HAN}{{2,8}}分院)?",
    finds={"邵青盗窃一审刑事判决书临溪县人民法院": "临溪县人民法院"},
    ignores=["审理法院"],
)
_KIND = Pattern(
    "(?:(?:刑事|民事|行政|执行)(?:附带民事(?:公益诉讼)?|赔偿)?|暂予监外执行)?(?:判决|裁定|调解|决定)书",
    finds=["刑事附带民事判决书", "民事裁定书"],
)
_NUMBER = Pattern(f"{CASE_NUMBER}|(?<![^\n书院]){HAN}{{2,8}}字第\\d+号", finds=["临刑初字第9号"])
_ITEMS = (_COURT, _KIND, _NUMBER)
_A_SENTENCE = Pattern("[，：][^。\n]*。|院。", finds={"被告人邵青，男。": "，男。"})
_AFTER_AN_ITEM = Pattern(
    f"{_KIND}|{CASE_NUMBER}|、?(?:原审?|再审)?{ANY_TITLE}|当事人|、|。?\n|。?$", finds=["公诉机关"]
)
_OPENING = Pattern(
    f"法院\n?(?:{_KIND}(?:\n?{CASE_NUMBER})?|{CASE_NUMBER})(?=\n|当事人|(?:原审?)?{ANY_TITLE})",
    finds={"临溪县人民法院刑事判决书公诉机关": "法院刑事判决书"},
    ignores=["临溪县人民法院（2021）内0199刑初7号刑事判决"],
)
_COURT_SO_FAR = Pattern(f"(?:(?![书案审罪员]){HAN})+$", finds={"判决书临溪县人民": "临溪县人民"})
_TITLE_ABOVE = Pattern(
    f"[^。\n]+?(?={_KIND}\n?$)", finds={"。邵青盗窃一审刑事判决书": "邵青盗窃一审"}
)
_NARRATIVE = Pattern("作出|[本该]院|不服|撤销|维持|[于以]$", finds={"本院作出": "本院"})
_SEAT = Pattern(
    "[省市区县旗州盟级某×x*]|最高|铁路|海事|军事|互联网|产权|金融", finds=["县", "最高"]
)
_A_REGION = Pattern("[省市区县国州旗盟级]$", finds={"青川省": "省"})

# The first that a case number or a title holds.
_BRANCHES = {
    "criminal": Pattern(
        "刑|罪犯|被告人|被告单位|公诉机关|犯[^，。]{2,40}罪", finds={"刑初7号": "刑"}
    ),
    "administrative": Pattern("行政(?=[判裁赔])|行[初终再申]", finds=["行终"]),
    "civil": Pattern("民(?=[事初终再申提辖特抗一二三四五六商])|商[初终]|原告|纠纷", finds=["商初"]),
    "enforcement": Pattern("执(?=行[裁决]|[异复监恢字\\d])", finds={"执异7号": "执"}),
}
_INSTANCES = {
    "execution": Pattern("刑更|刑执|执(?=[异复监恢字\\d])|^罪犯", finds=["刑更"]),
    "review": Pattern("核|刑.?复|复核", finds={"刑核": "核"}),
    "retrial": Pattern("再|[民行商].?[申提抗监]|刑.?[申提监]|刑抗|申诉人|申请再审", finds=["民申"]),
    "second": Pattern("终|二审|上诉[人单]|抗诉机关", finds={"刑终": "终"}),
    "first": Pattern("初|重|一审|公诉机关|^原告|自诉人", finds={"刑初": "初"}),
}
_COMMUTING = Pattern("罪犯(?=.*(?:减[刑去为]|假释))", finds={"罪犯邵青，建议减刑": "罪犯"})
_REVIEWED = Pattern("对本案进行了复核|复核终结", finds=["复核终结"])


def heading_end(whole: Passage) -> int:
    """After the last of the court, the kind and the case number, each standing by itself."""
    zone = whole[:_LONGEST]
    zone = zone[: sentence.end()] if (sentence := _A_SENTENCE.search(zone.text)) else zone
    return max((item.end for pattern in _ITEMS for item in _standing(zone, pattern)), default=0)


def headings_in(whole: Passage) -> Iterator[Passage]:
    """Each court's name that a kind or a case number follows, with any title on the line above."""
    for found in whole.every(_OPENING):
        before = whole[max(0, found.start - _LONGEST_LINE) : found.start]
        court = before.first(_COURT_SO_FAR) or before[:0]
        if _line_starts(court) and not _NARRATIVE.search(court.text):
            start = _without_a_title(court).start
            title = whole[max(0, start - _LONGEST_LINE) : start].first(_TITLE_ABOVE)
            above = _line_starts(title) if title else []
            yield whole[title.start + above[-1] if title and above else start : found.end]


def _line_starts(passage: Passage) -> list[int]:
    return [at for at in range(len(passage)) if passage.may_start_a_line(at)]


def with_heading(judgment: Judgment) -> Judgment:
    heading = judgment.passage("heading")
    courts, kinds, numbers = (list(_standing(heading, pattern)) for pattern in _ITEMS)
    court = max(
        (_without_a_title(c) for c in courts if _SEAT.search(c.text)), key=len, default=None
    )
    kind, number = max(reversed(kinds), key=len, default=None), next(iter(numbers), None)
    serial = number and number[6 * bool(CASE_NUMBER.match(number.text)) :]  # After the year.
    parties, whole = judgment.passage("parties"), judgment.reading.passage()
    reviewed = judgment.passage("procedure").first(_REVIEWED)
    instance = _first_named(_INSTANCES, serial, parties[:40], heading)
    instance = instance or _first_named({"execution": _COMMUTING}, whole[:_LONGEST])
    return replace(
        judgment,
        court=optional_words(court),
        case_number=optional_words(number),
        kind=optional_words(kind),
        branch=_first_named(_BRANCHES, kind, serial, parties, whole[:_LONGEST]),
        instance=Value("review", reviewed.span) if reviewed else instance,
    )


def _standing(zone: Passage, pattern: Pattern) -> Iterator[Passage]:
    """Not one that a sentence cites."""
    text = zone.reading.text
    for item in zone.every(pattern):
        line = text[max(zone.start, text.rfind("\n", zone.start, item.start) + 1) : item.start]
        ends = zone.reading.may_start_a_line(item.end) or _AFTER_AN_ITEM.match(text, item.end)
        if ends and not _NARRATIVE.search(line[-12:]) and not _NARRATIVE.search(item.text):
            yield item


def _without_a_title(court: Passage) -> Passage:
    """Where spaces end the lines, the title above the court runs into its name."""
    starts = [0, *_line_starts(court)]
    if len(starts) > len(court) / 2:  # Its characters are spaced out.
        return court
    return court[max(at for at in starts if not _A_REGION.search(court.text[:at])) :]


def _first_named(signs: dict[str, Pattern], *passages: Passage | None) -> Words | None:
    for passage in filter(None, passages):
        for name, sign in signs.items():
            if match := sign.search(passage.text):
                return Value(name, passage.at(match).span)
    return None
