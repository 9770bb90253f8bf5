"""What a clerk must be told about a draft: that it may not be published, and what to look at."""

from collections.abc import Iterator, Sequence

from legal_ner_core.errors import Fault
from legal_ner_core.judgment.model import Judgment, is_value
from legal_ner_core.judgment.titles import Part
from legal_ner_core.masking.detectors.learned import NAME_TO_MASK, found_as
from legal_ner_core.masking.detectors.numbers import long_runs_in
from legal_ner_core.masking.operators import Change
from legal_ner_core.masking.policies import about, standings_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span
from legal_ner_core.text.words import WordMatcher

# Article 4 of 法释〔2016〕19号.
_BY_CAUSE = {
    "divorce": Pattern("离婚(?!后|协议)", finds={"离婚纠纷": "离婚"}, ignores=["离婚后财产纠纷"]),
    "custody": Pattern(
        "(?:抚养|监护|探望)[^，。]{0,4}纠纷|(?:变更|撤销|确定)监护", finds=["抚养费纠纷"]
    ),
    "mediation": Pattern("调解书", finds=["调解书"]),
}
_MEDIATED = Pattern(
    "经本院(?:主持)?调解，[^。]{0,20}达成(?:了?如下|以下)|(?:确认|申请)[^。]{0,12}调解协议(?:有效|的?效力)",
    finds=["经本院主持调解，双方自愿达成如下"],
)
_A_JUVENILE = Pattern(
    "(?:被告人|上诉人)[^，。]{0,12}?(?:犯罪|作案|案发)时[^，。]{0,8}?(?:[未不]满(?:十八|18)周?岁|[系是属]未成年)",
    finds=["被告人邵青犯罪时已满十六周岁不满十八周岁"],
)
_WORTH_A_LOOK = (NAME_TO_MASK, "home_address", "health_detail", "pupil_school")
_TELLS_NOTHING = Pattern(r"[\d._-]+|.*某.*|.", finds=["2020.5.6", "贺某"])
_EXPLAINED = Pattern(
    "(?:信用代码|机构代码|注册号|[订运保]单编?号|型号|标准号?|批号|条形?码|许可证编?号)[为是：]?$|字?第$",
    finds=["订单号："],
)


def bars_to_publication(judgment: Judgment) -> Iterator[Fault]:
    text, cause = judgment.reading.text, about(judgment)
    reasons = [reason for reason, sign in _BY_CAUSE.items() if sign.search(cause)]
    if is_value(judgment.branch, "criminal"):
        is_young = any(p.is_minor and Part.DEFENDANT in p.parts for p in judgment.people)
        reasons = ["juvenile"] if is_young or _A_JUVENILE.search(text) else []
    elif _MEDIATED.search(text):
        reasons.append("mediation")
    return (Fault.saying(f"unpublished_{reason}") for reason in dict.fromkeys(reasons))


def suspected(judgment: Judgment, changes: Sequence[Change]) -> list[Span]:
    """Words that stay in the draft, though the masking model or a masked name speaks against it."""
    reading, changed = judgment.reading, {at for change in changes for at in range(*change.span)}
    people = [person for person, _ in standings_in(judgment)]
    settled = changed | {at for p in people for m in p.mentions for at in range(*m.span)}
    masked = [p.name for p in people if p.mentions[0].span[0] in changed]
    words = [reading.passage()[a:b] for a, b in WordMatcher(masked).spans(reading.text)]
    for label in _WORTH_A_LOOK:
        words += found_as(label, judgment, least=0)
    telling = (each.span for each in words if not _TELLS_NOTHING.fullmatch(each.text))
    return sorted({span for span in telling if settled.isdisjoint(range(*span))})


def unexplained(judgment: Judgment, changes: Sequence[Change]) -> list[Span]:
    """Long runs of digits or letters that stay in the draft, though nothing says what they are."""
    reading, changed = judgment.reading, {at for change in changes for at in range(*change.span)}
    return [
        run.span
        for run in long_runs_in(reading.passage())
        if changed.isdisjoint(range(*run.span))
        and not _EXPLAINED.search(reading.text, max(0, run.start - 8), run.start)
    ]


DOUBTS = {"suspected": suspected, "unexplained": unexplained}


def doubtful(judgment: Judgment, changes: Sequence[Change]) -> list[Span]:
    return [span for find in DOUBTS.values() for span in find(judgment, changes)]
