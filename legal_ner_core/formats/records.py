"""Documents as JSON records: our spans or CAIL's, one to a line or in one array."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    ValidationError,
)

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import canonical_label
from legal_ner_core.errors import Fault, invalid_fields
from legal_ner_core.formats.corpus import Corpus, span_fault

_BETWEEN_RECORDS = re.compile(r"[\s\ufeff,\[\]]*")
_NOT_JSON = Fault.saying("corpus_not_json")
_Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Span(BaseModel):
    start: int
    end: int
    label: _Label
    text: str | None = None
    score: float | None = None

    def entities(self) -> list[Entity]:
        label = canonical_label(self.label)
        return [Entity(self.start, self.end, label, self.text or "", self.score)]


class _CailSpans(BaseModel):
    label: _Label
    span: list[Annotated[str, StringConstraints(pattern=r"^\s*[0-9]+\s*;\s*[0-9]+\s*$")]]

    def entities(self) -> list[Entity]:
        offsets = (span.split(";") for span in self.span)
        return [Entity(int(start), int(end), canonical_label(self.label)) for start, end in offsets]


def _form(entity: Any) -> str:
    return "cail" if isinstance(entity, dict) and "span" in entity else "offsets"


_Entities = Annotated[
    Annotated[_Span, Tag("offsets")] | Annotated[_CailSpans, Tag("cail")], Discriminator(_form)
]


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    text: str | None = Field(None, validation_alias=AliasChoices("text", "context"))
    entities: list[_Entities] | None = None
    block: str | None = None


def parse_records(content: str, name: str, *, required: tuple[str, ...]) -> Corpus:
    corpus = Corpus(name)
    first_seen: dict[str, int] = {}
    for line, value in json_values(content, corpus):
        try:
            record = Record.model_validate(value)
        except ValidationError as error:
            corpus.faults += [(line, fault) for fault in invalid_fields(error)]
            continue
        faults = [
            Fault.saying("corpus_missing_field", field=key)
            for key in required
            if getattr(record, key) is None
        ]
        if first := first_seen.get(record.id):
            faults.append(Fault.saying("corpus_repeated_id", id=record.id, line=first))
        first_seen.setdefault(record.id, line)
        entities = tuple(entity for each in record.entities or () for entity in each.entities())
        if record.text is not None:
            faults += filter(None, (span_fault(entity, record.text) for entity in entities))
        corpus.faults += [(line, fault) for fault in faults]
        text = record.text or ""
        corpus.add(line, Document(record.id, text, entities, record.block))
    return corpus


def json_values(content: str, corpus: Corpus) -> Iterator[tuple[int, Any]]:
    """Each record with its line, whether or not the records stand in an array or span lines."""
    decoder = json.JSONDecoder()
    position, line, counted = 0, 1, 0
    while (position := _skip(content, position)) < len(content):
        line += content.count("\n", counted, position)
        counted = position
        try:
            value, position = decoder.raw_decode(content, position)
        except (ValueError, RecursionError):
            corpus.faults.append((line, _NOT_JSON))
            position = content.find("\n{", position) % (len(content) + 1)
        else:
            yield line, value


def _skip(content: str, position: int) -> int:
    between = _BETWEEN_RECORDS.match(content, position)
    assert between
    return between.end()
