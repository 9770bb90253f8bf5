"""The label sets, with their names in both languages and the aliases that corpora use."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Kind = Literal["person", "goods", "sum", "time", "place", "body", "reference"]

CUSTOM_DOMAIN = "custom"


@dataclass(frozen=True)
class Label:
    name: str
    kind: Kind
    chinese: str
    english: str
    cail_code: str | None = None


_THEFT = (
    Label("suspect", "person", "犯罪嫌疑人", "Suspect", "NHCS"),
    Label("victim", "person", "受害人", "Victim", "NHVI"),
    Label("stolen_money", "sum", "被盗货币", "Stolen money", "NCSM"),
    Label("item_value", "sum", "物品价值", "Item value", "NCGV"),
    Label("proceeds", "sum", "盗窃获利", "Proceeds", "NCSP"),
    Label("stolen_item", "goods", "被盗物品", "Stolen item", "NASI"),
    Label("tool", "goods", "作案工具", "Tool", "NATS"),
    Label("time", "time", "时间", "Time", "NT"),
    Label("place", "place", "地点", "Place", "NS"),
    Label("organization", "body", "组织机构", "Organization", "NO"),
)
_BOCNER_EXTRAS = (
    Label("related_person", "person", "相关人", "Related person"),
    Label("other_item", "goods", "其他物品", "Other item"),
)
_RULING_AND_FOOD = (
    Label("person", "person", "人名", "Person"),
    Label("judicial_body", "body", "司法机关", "Judicial body"),
    Label("case_number", "reference", "案号", "Case number"),
    Label("charge", "reference", "罪名", "Charge"),
    Label("food", "goods", "食品", "Food"),
    Label("ingredient", "goods", "成分", "Ingredient"),
    Label("date", "time", "日期", "Date"),
    Label("statute", "reference", "法律法规", "Statute"),
    Label("role", "reference", "诉讼身份", "Role"),
)

LABELS = {label.name: label for label in _THEFT + _BOCNER_EXTRAS + _RULING_AND_FOOD}
DOMAINS = {
    "theft": tuple(label.name for label in _THEFT),
    "theft-12": tuple(label.name for label in _THEFT + _BOCNER_EXTRAS),
    "ruling": ("person", "place", "judicial_body", "case_number", "charge"),
    "food": (
        "person",
        "food",
        "ingredient",
        "place",
        "organization",
        "date",
        "statute",
        "role",
        "charge",
    ),
}
_GENERAL = {"person", "place", "organization", "time", "date"}
_ALIASES = {
    alias.casefold(): label.name
    for label in LABELS.values()
    for alias in (label.name, label.chinese, label.english, label.cail_code)
    if alias
}


def canonical_label(written: str) -> str:
    """Our name for a label written in any case or by any alias. Other labels stay as written."""
    return _ALIASES.get(written.strip().casefold(), written.strip())


def cail_code(label: str) -> str:
    """The label's code in CAIL files, or its own name where CAIL has none."""
    return (LABELS[label].cail_code if label in LABELS else None) or label


def kind_of(label: str) -> Kind | None:
    return LABELS[label].kind if label in LABELS else None


def domain_of(labels: Collection[str]) -> str:
    """The smallest domain that has all these labels, unless any corpus might have them."""
    if set(labels) <= _GENERAL:
        return CUSTOM_DOMAIN
    fitting = [name for name, known in DOMAINS.items() if set(labels) <= set(known)]
    return min(fitting, key=lambda name: len(DOMAINS[name]), default=CUSTOM_DOMAIN)
