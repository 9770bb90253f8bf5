"""Tell what a party argued in a court's reasoning, and whether the court accepted it."""

import re
from collections.abc import Iterator

from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_ARGUING = Pattern(
    '提出|所提|辩称|(?<![了有行])辩解|上诉[称认]|诉称|辩护人(?:[^，。；]{0,6}认为|关于|以|称)|(?<=；)认为|是否|"'
    "|(?:公诉机关|起诉书|检察[院员官])[^，。；]{0,4}(?:指控|认[定为])(?=[^，。；]{0,15}(?:系|具有|属))",
    finds={"辩护人提出系自首": "提出"},
)
_AN_ARGUMENT = Pattern(
    "(?:辩护|上诉|抗诉|代理|申诉|公诉|[的之等])(?:意见|理由|观点|辩解)(?!》)",
    finds={"系自首的辩护意见": "辩护意见"},
)
_TOPIC = Pattern("关于|对于", finds=["关于"])
_SPEAKER = Pattern("(?<=，)[^，]*?(?:辩护人|上诉|辩解)", finds={"取得谅解，其上诉要求": "其上诉"})
EXAMINING = Pattern("经[审核]?查|本院认为|审理认为", finds=["经查"])
ANSWER = Pattern(
    "(?P<rejected>(?:不|难以|无法)(?:予|能|以)?以?(?:采[纳信]|支持|成立)|不符"
    "|[无没缺][有乏]?[^，。]{0,8}[依根]据|于法无据|(?<!无)不当|有误|纠正)"
    "|采[纳信]|支持|成立|正确|(?<=经查)，?属实|相符",
    finds={"不予采纳": "不予采纳", "予以采纳": "采纳"},
    ignores=["并无不当", "未查证属实"],
)
_FULL_STOP = Pattern("。", finds=["。"])


def rejected_parts(sentence: Passage, following: str) -> Iterator[Passage]:
    """What a party argued, unless the court goes on to accept it, here or in what follows."""
    text, at = sentence.text, 0
    while cue := _next_argument(text, at):
        start, end = _extent(text, cue)
        answer = ANSWER.search(text, end or cue.end())
        end = end or (answer.start() if answer else len(text))
        if not _is_accepted(text[end:] if answer else following):
            yield sentence[max(start, at) : end]
        at = max(answer.end() if answer else end, cue.end())


def _next_argument(text: str, at: int) -> re.Match[str] | None:
    cues = filter(None, (_ARGUING.search(text, at), _AN_ARGUMENT.search(text, at)))
    return min(cues, key=re.Match.start, default=None)


def _extent(text: str, cue: re.Match[str]) -> tuple[int, int | None]:
    """An argument may be named before it is told, as in 提出…, or after, as in …的意见."""
    if _ARGUING.match(text, cue.start()):
        start = max(text.rfind(mark, 0, cue.start()) for mark in "，；") + 1
    else:
        since = text.rfind("；", 0, cue.start()) + 1
        openings = ([*each.finditer(text, since, cue.end())] for each in (_TOPIC, _SPEAKER))
        start = next((found[-1].start() for found in openings if found), since)
    examining = EXAMINING.search(text, cue.end())
    named = _AN_ARGUMENT.search(text, cue.start(), examining.start() if examining else len(text))
    if named and not text.startswith(("是", "为", "：", "称"), named.end()):
        return start, named.end()
    return start, examining.start() if examining else None


def _is_accepted(reply: str) -> bool:
    """By the court's first sentence that answers, up to the next argument."""
    if not (first := ANSWER.search(reply)):
        return False
    ends = (each.search(reply, first.end()) for each in (_ARGUING, _FULL_STOP))
    answers = ANSWER.finditer(reply, 0, min((e.start() for e in ends if e), default=len(reply)))
    return "属实" in first[0] or not any(answer["rejected"] for answer in answers)
