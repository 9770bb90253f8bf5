"""Cut a document into its parts, by the fixed wording that opens each.

Nothing here needs a line break, since some copies have none.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from legal_ner_core.judgment.entries import entries_in, late_list
from legal_ner_core.judgment.heading import heading_end
from legal_ner_core.judgment.model import Section, SectionKind
from legal_ner_core.judgment.signatures import signatures_in
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER
from legal_ner_core.judgment.values.terms import ANY_PENALTY
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span


class Start(NamedTuple):
    at: int  # In the normalised text.
    kind: SectionKind
    cue: int = 0  # The length of the words that introduce it.


_LONGEST_LEAD = 30

ITEM = Pattern(
    f"（{SMALL_NUMBER}）|第{SMALL_NUMBER}[起次]"
    rf"|{SMALL_NUMBER}(?:[、）]|\.(?!\d)|\.(?=[12]\d{{3}}年))",
    finds={"（二）": "（二）", "第4起": "第4起", "1.2018年": "1."},
    ignores=["1.2万元"],
)
RESUMING = Pattern(
    rf"{ITEM}*[^，。]{{0,10}}?(?:[12]\d{{3}}|同)年", finds={"2、另于2020年5月": "2、另于2020年"}
)
QUOTING = Pattern(
    "(?:证言|陈述|供述|辩解)[^。，、]{0,20}?(?:：|，?(?:证[实明]|反映|供认)(?![。，；\n]|$))",
    finds={"贺岚的陈述：当晚": "陈述：", "证言，证实当晚": "证言，证实"},
    ignores=["有被害人陈述等证据证实。"],
)
_IN_THE_COURTS_VOICE = Pattern("被告人|上诉人", finds=["被告人"])
_BELOW = "(?:原判决?|[原一]审(?:判决|法院)?|人民法院(?:判决)?(?=认定))(?:经?审理)?(?:认定|查明)"
_IN_THE_PROCEDURE = "[^，。：\n]{0,40}犯[^，。]{1,20}罪(?:一案|，于)"
_CUE = Pattern(
    f"(?P<below>{_BELOW})"
    "|(?P<findings>(?:审理|本院|二审|庭审)查明|经复核确认|(?<=本院)经(?:开庭)?审理认定)"
    f"|(?P<charge>(?<!上述)(?<![的该起节项笔])指控称?(?![的事罪成不])(?!{_IN_THE_PROCEDURE})|诉称|提出诉讼请求)"
    "|(?P<reasoning>本院(?:再审|二审)?(?:经(?:审[理查]|再审|复核|审理)后?)?认为)"
    "|(?P<evidence>(?<=[。；\n])(?:[上前]述|以上)(?:犯罪)?事实[^。]{0,80}?(?:证[据实明]|为证))",
    finds={"原判认定": "原判认定", "经审理查明": "审理查明", "公诉机关指控：": "指控"},
    ignores=["指控被告人邵青犯盗窃罪，于", "指控的罪名成立"],
)
_STOP = Pattern("[。；\n]", finds=["。"])
_LEAD = Pattern(
    r"(?<=[。；\n])[^，。；：\n]*\Z",
    finds={"。临溪县人民检察院": "临溪县人民检察院", "。贺岚900\n": ""},
)
_HEARD = Pattern("(?:审[理查]|复核)(?:终结|完毕)[。、，]?", finds=["审理终结。"])
VERDICT = Pattern(
    "(?:判决|裁定|决定|改判|判处)如下[：；，、。\n]*", finds=["判决如下："], ignores=["事实如下"]
)
_SHORT_VERDICT = Pattern(
    "(?:规定|(?<![求请至民审])[本法]院)[，：]?(?:[经依][^，。]{1,20}?，?)?(?:判决|裁定|判令|决定)[：，]?",
    finds=["规定，判决："],
)
_SENTENCING = Pattern(
    f"罪[^。；]{{0,12}}?(?:判处|单处|免[予于除])|判处[^，。；]{{0,20}}{ANY_PENALTY}|无罪|维持原判|撤销原判",
    finds={"犯盗窃罪，判处": "罪，判处"},
)
RECALLING = Pattern(
    "曾(?:[因于被经在犯]|\\d{4})|前科|因[犯本]|因[^，。]{2,12}罪|被[^，。告害上申]{0,25}?判处|建议|请求|要求|恳请|提请|[应可]当?以?判处",
    finds={"曾因犯盗窃罪": "曾因", "建议判处": "建议"},
    ignores=["被告人邵青犯盗窃罪，判处"],
)


def sections_of(reading: Reading, within: Span | None = None) -> tuple[Section, ...]:
    """In order, and together the whole text. What follows `within` is an appendix."""
    whole = reading.passage(within)
    opening = heading_end(whole)
    signatures = signatures_in(whole[opening:])
    closing = signatures.start if signatures else whole.end
    entries = entries_in(whole[opening:closing])
    if (
        not entries
        and (late := late_list(whole[opening:closing]))
        and (entries := entries_in(late))
    ):
        opening = late.start
    body = whole[entries[-1].passage.end if entries else opening : closing]
    verdict = _verdict_start(body, is_bare=not opening)
    starts = [
        Start(0, "heading"),
        Start(opening, "parties"),
        *_told(whole[body.start : verdict], has_parties=bool(entries or opening)),
        Start(verdict, "verdict"),
        Start(closing, "signatures"),
        Start(signatures.end if signatures else closing, "appendix"),
    ]

    ends = [*(start.at for start in starts[1:]), len(reading.text)]
    starts = [s for s, end in zip(starts, ends, strict=True) if reading.text[s.at : end].strip()]

    def typed(index: int) -> int:
        return reading.typed_span(index, index)[0]

    cuts = [0, *(typed(start.at) for start in starts[1:]), len(reading.typed)]
    return tuple(
        Section(start.kind, span, min(typed(start.at + start.cue), span[1]))
        for start, span in zip(starts, pairwise(cuts), strict=False)
    )


def _verdict_start(body: Passage, is_bare: bool) -> int:
    """An appeal quotes the verdict below, before its own reasoning."""
    reasoning = [cue.start() for cue in _CUE.finditer(body.text) if cue["reasoning"]]
    own = body[reasoning[0] if reasoning else 0 :]
    for cue in (VERDICT, _SHORT_VERDICT):
        if found := list(own.every(cue)):
            return found[-1].end
    if is_bare or reasoning:
        for sentence in own.sentences():
            cue_at = _SENTENCING.search(sentence.text)
            if cue_at and not RECALLING.search(sentence.text) and "原判" not in sentence.text[:2]:
                return body.end if reasoning and "维持" in cue_at[0] else sentence.start
    return body.end


def _told(body: Passage, has_parties: bool) -> Iterator[Start]:
    """The procedure, each telling of the facts, the evidence and the reasoning."""
    cues = list(_CUE.finditer(body.text))
    reasoning = next((cue.start() for cue in cues if cue["reasoning"]), len(body))
    facts = next((c.start() for c in cues if c.lastgroup in ("below", "findings")), reasoning)
    heard = _HEARD.search(body.text, 0, min(facts, reasoning))
    telling: SectionKind = "opening"
    yield Start(body.start, "procedure" if heard or (has_parties and cues) else telling)
    read = heard.end() if heard else 0
    if heard:
        yield Start(body.start + read, telling)
    cues = [cue for cue in cues if cue.start() >= read]
    for number, cue in enumerate(cues):
        kind = cast(SectionKind, cue.lastgroup)
        # Once the court reasons, it only refers to the facts, unless it has yet to tell them.
        if telling == "reasoning" and (kind in ("charge", "evidence") or facts <= reasoning):
            continue
        lead = _LEAD.search(body.text, max(read, cue.start() - _LONGEST_LEAD), cue.start())
        start, read = lead.start() if lead else cue.start(), cue.end()
        yield Start(body.start + start, kind, cue.end() - start)
        if kind != "evidence":
            telling = kind
            continue
        listed = body[cue.end() : cues[number + 1].start() if number + 1 < len(cues) else len(body)]
        quoted = listed.first(QUOTING)
        later = listed.split(_STOP)[1:]
        resuming = (s for s in later if resumes(s.text, bool(quoted and quoted.start < s.start)))
        if resumed := next(resuming, None):
            read = resumed.start - body.start
            yield Start(resumed.start, telling)


def resumes(sentence: str, after_testimony: bool) -> bool:
    """Whether the facts go on here. A witness gives dates too, but does not say 被告人."""
    is_the_courts = not after_testimony or _IN_THE_COURTS_VOICE.search(sentence)
    return bool(RESUMING.match(sentence) and is_the_courts)
