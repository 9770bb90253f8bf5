"""The label sets, with their names in both languages and the aliases that corpora use."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from legal_ner_core.wording import phrase

Kind = Literal["person", "goods", "sum", "time", "place", "body", "reference"]

CUSTOM_DOMAIN = "custom"
MASKING = "masking"  # No kind of document: its model helps to mask any of them.


@dataclass(frozen=True)
class Label:
    name: str
    kind: Kind
    cail_code: str | None = None
    alias: str | None = None  # Read, but never written.

    @property
    def chinese(self) -> str:
        return phrase(f"label_name_{self.name}", "zh")

    @property
    def english(self) -> str:
        return phrase(f"label_name_{self.name}", "en")


_THEFT = (
    Label("suspect", "person", "NHCS"),
    Label("victim", "person", "NHVI"),
    Label("stolen_money", "sum", "NCSM"),
    Label("item_value", "sum", "NCGV"),
    Label("proceeds", "sum", "NCSP"),
    Label("stolen_item", "goods", "NASI"),
    Label("tool", "goods", "NATS"),
    Label("time", "time", "NT"),
    Label("place", "place", "NS"),
    Label("organization", "body", "NO"),
)
_BOCNER_EXTRAS = (
    Label("related_person", "person"),
    Label("other_item", "goods"),
)
_RULING_AND_FOOD = (
    Label("person", "person", alias="Nh"),
    Label("judicial_body", "body"),
    Label("case_number", "reference"),
    Label("charge", "reference"),
    Label("food", "goods"),
    Label("ingredient", "goods"),
    Label("date", "time"),
    Label("statute", "reference"),
    Label("role", "reference"),
)
_DRUGS = (
    Label("drug", "goods", "NDR"),
    Label("weight", "sum", "NW"),
)
_MASKING = (
    Label("trade_name", "body"),
    Label("home_address", "place"),
    Label("health_detail", "reference"),
    Label("pupil_school", "body"),
)

LABELS = {
    label.name: label for label in _THEFT + _BOCNER_EXTRAS + _RULING_AND_FOOD + _DRUGS + _MASKING
}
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
    "drugs": ("person", "place", "time", "drug", "weight"),
    MASKING: ("person", *(label.name for label in _MASKING)),
}
_GENERAL = {"person", "place", "organization", "time", "date"}
_ALIASES = {
    alias.casefold(): label.name
    for label in LABELS.values()
    for alias in (label.name, label.chinese, label.english, label.cail_code, label.alias)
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
