"""The fields of a record, listed once for its JSON, its tables and its corrections."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from legal_ner_core.judgment.circumstances import CIRCUMSTANCES
from legal_ner_core.judgment.model import Doubt, Judgment, Value
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.judgment.values.terms import PENALTIES
from legal_ner_core.wording import Language

Holder = Literal["document", "party", "defendant", "commutation", "dispute"]
Record = dict[str, Any]


@dataclass(frozen=True)
class Field:
    """`name` is an attribute of its holder. A choice is named by a phrase, unless it is Chinese."""

    name: str
    holder: Holder
    kind: Literal["words", "number", "date", "flag"] = "words"
    many: bool = False
    choices: tuple[str, ...] = ()

    def values(self, holder: object) -> tuple[Value[Any], ...]:
        held = getattr(holder, self.name, None)
        return () if held is None else held if self.many else (held,)


_PENALTIES = (*PENALTIES, "fine_only")
_LISTED = (
    Field("court", "document"),
    Field("case_number", "document"),
    Field("kind", "document"),
    Field("branch", "document", choices=("criminal", "civil", "administrative", "enforcement")),
    Field("instance", "document", choices=("first", "second", "retrial", "review", "execution")),
    Field("cause", "document"),
    Field("date", "document", "date"),
    Field("judges", "document", many=True),
    Field("clerks", "document", many=True),
    Field("prosecutors", "document", many=True),
    Field("laws", "document", many=True),
    Field("criminal_law_articles", "document", many=True),
    Field("blood_alcohol", "document", "number"),
    Field("orders", "document", "number", many=True),
    Field("role", "party"),
    Field("counsel", "party", many=True),
    Field("sex", "defendant", choices=("male", "female")),
    Field("birth_date", "defendant", "date"),
    Field("ethnicity", "defendant"),
    Field("schooling", "defendant"),
    Field("occupation", "defendant"),
    Field("prior_convictions", "defendant", many=True),
    Field("detained", "defendant", "date", many=True),
    Field("arrested", "defendant", "date", many=True),
    Field("bailed", "defendant", "date", many=True),
    Field("under_house_arrest", "defendant", "date", many=True),
    Field("charges", "defendant", many=True),
    Field("penalty", "defendant", choices=_PENALTIES),
    Field("months", "defendant", "number"),
    Field("probation_months", "defendant", "number"),
    Field("fine", "defendant", "number"),
    Field("upheld", "defendant", "flag"),
    Field("circumstances", "defendant", many=True, choices=tuple(CIRCUMSTANCES)),
    Field("original_penalty", "commutation", choices=_PENALTIES),
    Field("original_months", "commutation", "number"),
    Field("earlier_reductions", "commutation", "number", many=True),
    Field("proposed_reduction", "commutation", "number"),
    Field("granted_reduction", "commutation", "number"),
    Field("reduced_to", "commutation"),
    Field("product", "dispute"),
    Field("price", "dispute", "number"),
    Field("claimed", "dispute", "number", many=True),
    Field("awarded", "dispute", "number", many=True),
)
FIELDS = {field.name: field for field in _LISTED}


def fields_of(holder: Holder) -> list[Field]:
    return [field for field in _LISTED if field.holder == holder]


def record_of(judgment: Judgment, language: Language = "en") -> Record:
    """As `legal-ner record --json` gives it, but for the id. `language` is that of the doubts."""
    return {
        **_plain(judgment, "document"),
        "parties": [{"name": p.name.value, **_plain(p, "party")} for p in judgment.parties],
        "defendants": [
            {"name": d.name and d.name.value, **_plain(d, "defendant")} for d in judgment.defendants
        ],
        "commutation": judgment.commutation and _plain(judgment.commutation, "commutation"),
        "dispute": judgment.dispute and _plain(judgment.dispute, "dispute"),
        "doubts": list(
            dict.fromkeys(_with_passages(judgment, doubt, language) for doubt in judgment.doubts)
        ),
    }


def written(value: Value[Any]) -> Any:
    return plain(value.value) if isinstance(value.value, Decimal) else value.value


def _with_passages(judgment: Judgment, doubt: Doubt, language: Language) -> str:
    return " ".join([doubt.said(language), *(f"“{judgment.quote(span)}”" for span in doubt.spans)])


def _plain(holder: object, kind: Holder) -> Record:
    record = {}
    for field in fields_of(kind):
        values = list(map(written, field.values(holder)))
        lacking = False if field.kind == "flag" else None
        record[field.name] = values if field.many else next(iter(values), lacking)
    return record
