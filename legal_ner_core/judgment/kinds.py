"""Tell, before any model runs, which label set suits a document."""

from legal_ner_core.judgment.heading import with_heading
from legal_ner_core.judgment.model import Judgment, is_value
from legal_ner_core.judgment.sections import sections_of
from legal_ner_core.judgment.values.charges import CHARGES
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.topics import better_domain

GENERAL = "ruling"  # Its labels suit any document.

_BY_CHARGE = {
    "theft": Pattern("盗窃(?:[、，]|罪)", finds=["盗窃罪"], ignores=["盗窃枪支罪"]),
    "food": Pattern("食品罪", finds={"销售有毒、有害食品罪": "食品罪"}),
}
# A bare paragraph may not name the law.
_A_PURCHASE = Pattern("原告[^。]{0,40}购.{0,200}赔偿", finds=["原告温禾购茶叶，请求赔偿"])
KINDS = (GENERAL, *_BY_CHARGE)
_ABOUT_FOOD = Pattern("食品安全(?:法|标准|国家标准)|预包装食品", finds=["食品安全法"])


def domain_for(text: str) -> str:
    """A criminal judgment goes by its charges, and not by a defendant's past."""
    reading = Reading(text)
    outline = with_heading(Judgment(reading, sections=sections_of(reading)))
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
