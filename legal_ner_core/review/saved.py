"""`review.json`: the documents under review, with their corrections."""

from decimal import Decimal
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from legal_ner_core.charges.edits import cells, check
from legal_ner_core.charges.registry import FAMILIES, FAMILY_OF
from legal_ner_core.document import Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.corpus import span_fault
from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span
from legal_ner_core.text.sentences import sentence_spans

Thresholds = list[Decimal | None]


class Review(VersionedFile):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format_version: int = 2
    cases: list[Case]
    thresholds: Thresholds = Field([None] * 3, min_length=3, max_length=3)

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, content: Any) -> Any:
        if not isinstance(content, dict) or content.get("format_version") != 1:
            return content
        try:
            cases = list(map(_from_version_1, content["cases"]))
        except (AttributeError, KeyError, TypeError) as error:
            raise ValueError(f"a case lacks {error}") from error
        return content | {"format_version": 2, "cases": cases}

    @model_validator(mode="after")
    def _spans_fit_the_text(self) -> Self:
        for case in self.cases:
            _check_rows(case)
            marked = [r.span for r in case.rulings] + [a.span for a in case.also_masked]
            marked += [(at, at + 1) for at in (case.ocr.unsure if case.ocr else ())]
            marked += [part for parts in _rows_named(case) for part in parts]
            others = (Entity(start, end, "") for start, end in (*case.deleted, *case.kept, *marked))
            for entity in (*case.entities, *case.bystanders, *others):
                if fault := span_fault(entity, case.text):
                    raise ValueError(fault.english)
        return self


def _rows_named(case: Case) -> list[tuple[Span, ...]]:
    return [each.parts for each in case.drawn] + [each.parts for each in case.entries]


def _check_rows(case: Case) -> None:
    columns = {column.name: column for family in FAMILIES for column in cells(family)}
    unknown = [each.crime for each in case.drawn if each.crime not in (None, *FAMILY_OF)]
    unknown += [each.column for each in case.entries if each.column not in columns]
    try:
        if unknown or not all(_rows_named(case)):
            raise LegalNerError.saying("row_unknown", name=unknown[0] if unknown else "[]")
        for entry in case.entries:
            check(columns[entry.column], entry.values)
    except LegalNerError as error:
        raise ValueError(str(error)) from error


def _from_version_1(case: dict[str, Any]) -> dict[str, Any]:
    """There, an entity without a score was confirmed, and an outcome was keyed by the offset at
    which a rule began its passage."""
    text = case["text"]

    def entities(key: str) -> list[dict[str, Any]]:
        return [
            each
            | {"text": text[each["start"] : each["end"]], "confirmed": each.get("score") is None}
            for each in case.get(key, ())
        ]

    outcomes = case.get("outcomes", {})
    return {
        **{key: case[key] for key in ("name", "text", "domain")},
        "entities": entities("entities"),
        "bystanders": entities("bystanders"),
        "rulings": [(_sentence_from(text, int(start)), each) for start, each in outcomes.items()],
        "kept": case.get("unmasked", ()),
        "also_masked": [((e["start"], e["end"]), e["label"]) for e in case.get("also_masked", ())],
    }


def _sentence_from(text: str, start: int) -> Span:
    return start, next((end for _, end in sentence_spans(text) if end > start), start + 1)
