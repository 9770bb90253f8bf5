"""The shapes that a record and its entities may have."""

import re
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    field_validator,
    model_validator,
)

from legal_ner_core.document import Entity
from legal_ner_core.domains import canonical_label
from legal_ner_core.formats.strings import Quoted

_OFFSET = re.compile("start|begin|end|offset|pos|index|idx", re.IGNORECASE)
_Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Span(BaseModel):
    start: int
    end: int
    label: _Label = Field(validation_alias=AliasChoices("label", "type"))
    text: str | None = None
    score: float | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_triple(cls, value: Any) -> Any:
        if isinstance(value, list) and len(value) == 3:
            return dict(zip(("start", "end", "label"), value, strict=True))
        return value

    def entities(self) -> list[Entity]:
        label = canonical_label(self.label)
        return [Entity(self.start, self.end, label, self.text or "", self.score)]


class _CailSpans(BaseModel):
    label: _Label
    span: list[Annotated[str, StringConstraints(pattern=r"^\s*[0-9]+\s*;\s*[0-9]+\s*$")]]

    def entities(self) -> list[Entity]:
        offsets = (span.split(";") for span in self.span)
        return [Entity(int(start), int(end), canonical_label(self.label)) for start, end in offsets]


class _String(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: _Label = Field(validation_alias=AliasChoices("text", "entity", "mention", "name"))
    label: _Label = Field(validation_alias=AliasChoices("label", "type"))

    @model_validator(mode="before")
    @classmethod
    def _from_pair(cls, value: Any) -> Any:
        return (
            dict(zip(("text", "label"), value, strict=True)) if isinstance(value, list) else value
        )

    def entities(self) -> list[Entity]:
        return [Quoted(0, 0, canonical_label(self.label), self.text)]


def _form(entity: Any) -> str:
    if isinstance(entity, list):
        return "string" if len(entity) == 2 and isinstance(entity[0], str) else "offsets"
    if not isinstance(entity, dict):
        return "offsets"
    if "span" in entity:
        return "cail"
    # Offsets under a name that is not ours are a fault, and must not be passed over.
    is_located = any(_OFFSET.search(key) and value is not None for key, value in entity.items())
    return "offsets" if is_located else "string"


def _quotes_nothing(entity: Any) -> bool:
    """A language model's way to say that a label has no entity."""
    is_a_string = isinstance(entity, dict) and _form(entity) == "string"
    return is_a_string and "text" in entity and entity["text"] in ("", None)


_Entities = Annotated[
    Annotated[_Span, Tag("offsets")]
    | Annotated[_CailSpans, Tag("cail")]
    | Annotated[_String, Tag("string")],
    Discriminator(_form),
]


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    text: str | None = Field(None, validation_alias=AliasChoices("text", "context"))
    entities: list[_Entities] | None = None
    block: str | None = None

    @field_validator("entities", mode="before")
    @classmethod
    def _from_strings_by_label(cls, value: Any) -> Any:
        """{"suspect": ["邵青"], "place": "南街", "tool": null}"""
        if isinstance(value, list):
            return [entity for entity in value if not _quotes_nothing(entity)]
        if not isinstance(value, dict) or {"label", "type"} & value.keys():
            return value
        listed = {k: v if isinstance(v, list) else [v] for k, v in value.items() if v}
        pairs = ((text, label) for label in listed for text in listed[label])
        return [{"text": text, "label": label} for text, label in pairs if text not in ("", None)]

    def spans(self) -> list[Entity]:
        return [entity for each in self.entities or () for entity in each.entities()]

    def lacking(self, *, as_predictions: bool) -> list[str]:
        """Predictions need no text, and may give null for no entities."""
        if as_predictions:
            return list({"entities"} - self.model_fields_set)
        return [key for key in ("text", "entities") if getattr(self, key) is None]
