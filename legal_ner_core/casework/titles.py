"""What the columns and figures are called, on the page and in every download."""

from typing import Literal

from legal_ner_core.domains import LABELS

Language = Literal["en", "zh"]

_TITLES = {
    "entities": ("Entities", "实体"),
    "offences": ("Offences", "犯罪事实"),
    "summary": ("Summary", "摘要"),
    "document": ("Document", "文书"),
    "start": ("Start", "起点"),
    "end": ("End", "终点"),
    "type": ("Type", "类型"),
    "words": ("Text", "文字"),
    "score": ("Probability", "概率"),
    "checked": ("Checked", "已核对"),
    "number": ("No.", "序号"),
    "outcome": ("Outcome", "形态"),
    "completed": ("Completed", "既遂"),
    "attempted": ("Attempted", "未遂"),
    "excluded": ("Not counted", "不计入"),
    "remarks": ("Remarks", "备注"),
    "inferred": ("Inferred", "推算"),
    "approximate": ("Approximate", "约数"),
    "foreign": ("Foreign currency, not added", "外币，未计入"),
    "included": ("Included in the value", "已含在价值中"),
    "times": ("Times", "次数"),
    "yes": ("yes", "是"),
    "no": ("no", "否"),
    "thefts": ("Thefts", "盗窃次数"),
    "total": ("Computed total, completed (yuan)", "既遂合计（元）"),
    "stated_total": ("Stated total (yuan)", "文书所述合计（元）"),
    "doubts": ("To check", "待核对"),
    "court": ("Court", "法院"),
    "offender": ("Defendant or offender", "被告人或罪犯"),
    "sentence": ("Sentence (months)", "刑期（月）"),
    "original_sentence": ("Original sentence (months)", "原判刑期（月）"),
    "earlier_reduction": ("Earlier reduction (months)", "此前减刑（月）"),
    "proposed_reduction": ("Proposed reduction (months)", "建议减刑（月）"),
    "granted_reduction": ("Granted reduction (months)", "裁定减刑（月）"),
    "earlier_term": ("Earlier reduced to", "此前减为"),
    "proposed_term": ("Proposed to reduce to", "建议减为"),
    "granted_term": ("Reduced to", "裁定减为"),
    "plaintiff": ("Plaintiff", "原告"),
    "product": ("Product", "涉案食品"),
    "price": ("Price (yuan)", "价款（元）"),
    "claimed": ("Claimed (yuan)", "请求金额（元）"),
    "awarded": ("Awarded (yuan)", "判付金额（元）"),
}


def title(name: str, language: Language) -> str:
    """A label's own name, if it is not one of ours."""
    label = LABELS.get(name)
    english, chinese = (label.english, label.chinese) if label else _TITLES.get(name, (name, name))
    return chinese if language == "zh" else english
