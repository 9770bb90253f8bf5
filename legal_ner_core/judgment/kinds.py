"""Tell, before any model runs, which label set suits a document."""

from legal_ner_core.judgment.heading import with_heading
from legal_ner_core.judgment.model import TOLD, Judgment, is_value
from legal_ner_core.judgment.sections import sections_of
from legal_ner_core.judgment.values.charges import CHARGES, CONSTITUTED, each_charge
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.topics import better_domain

GENERAL = "ruling"  # Its labels suit any document.

_BY_CHARGE = {
    "theft": Pattern("盗窃(?:[、，]|罪)", finds=["盗窃罪"], ignores=["盗窃枪支罪"]),
    "food": Pattern("食品罪", finds={"销售有毒、有害食品罪": "食品罪"}),
    "drugs": Pattern("毒品罪|吸毒罪", finds={"贩卖毒品罪": "毒品罪"}),
}
# A bare paragraph may not name the law.
_A_PURCHASE = Pattern("原告[^。]{0,40}购.{0,200}赔偿", finds=["原告温禾购茶叶，请求赔偿"])
_THE_PAST = Pattern(
    "曾[因于犯被]|前科|因犯?[^，。]{2,12}罪|释放|累犯|[检举揭]发|检举", finds={"曾因盗窃": "曾因"}
)
_A_PRISONER = Pattern("^罪犯.{0,400}?(?:减刑|假释|暂予监外执行)", finds=["罪犯邵青建议减刑"])
KINDS = (GENERAL, *_BY_CHARGE)
_ABOUT_FOOD = Pattern("食品安全(?:法|标准|国家标准)|预包装食品", finds=["食品安全法"])


def outline_of(text: str) -> Judgment:
    """Its sections and its heading, which need no model."""
    reading = Reading(text)
    return with_heading(Judgment(reading, sections=sections_of(reading)))


def charges_tried(judgment: Judgment) -> list[str] | None:
    """Those of this case, and not of a defendant's past. None if it is no criminal trial."""
    is_civil = judgment.branch is not None and not is_value(judgment.branch, "criminal")
    if (
        is_civil
        or is_value(judgment.instance, "execution")
        or _A_PRISONER.search(judgment.reading.text)
    ):
        return None
    if judged := [
        judgment.reading.part(*c.span) or c.value for d in judgment.defendants for c in d.charges
    ]:
        return judged
    for passages in (
        judgment.passages("verdict", "procedure"),
        judgment.passages(*TOLD, "reasoning"),
    ):
        sentences = [s for p in passages for s in p.sentences() if not _THE_PAST.search(s.text)]
        named = (n for s in sentences for words in (CHARGES, CONSTITUTED) for n in s.every(words))
        if charges := [charge.text for each in named for charge in each_charge(each)]:
            return charges
    return []


def domain_for(text: str) -> str:
    """A criminal judgment goes by its charges, and not by a defendant's past."""
    outline = outline_of(text)
    reading = outline.reading
    if is_value(outline.instance, "execution"):
        return GENERAL
    if not outline.passage("heading") and not outline.passage("procedure"):
        is_about_food = _ABOUT_FOOD.search(reading.text) or _A_PURCHASE.search(reading.text)
        return better_domain(text, "food") or ("food" if is_about_food else GENERAL)
    if not is_value(outline.branch, "criminal"):
        return "food" if _ABOUT_FOOD.search(reading.text) else GENERAL
    named = [c.text for p in outline.passages("procedure", "verdict") for c in p.every(CHARGES)]
    charges = "，".join(named) or outline.passage("opening", "charge", "findings").text
    return next((name for name, charge in _BY_CHARGE.items() if charge.search(charges)), GENERAL)
