"""Documents as JSON records: ours or another tool's, one to a line or in one array."""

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
    field_validator,
    model_validator,
)

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import canonical_label
from legal_ner_core.errors import Fault
from legal_ner_core.formats import dialects, label_studio
from legal_ner_core.formats.corpus import Corpus, span_fault
from legal_ner_core.formats.strings import Quoted

_BETWEEN_RECORDS = re.compile(r"[\s\ufeff,\[\]]*")
_OFFSET = re.compile("start|begin|end|offset|pos|index|idx", re.IGNORECASE)
_NOT_JSON = Fault.saying("corpus_not_json")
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
        if not isinstance(value, dict) or {"label", "type"} & value.keys():
            return value
        listed = {k: v if isinstance(v, list) else [v] for k, v in value.items() if v}
        pairs = ((text, label) for label in listed for text in listed[label])
        return [{"text": text, "label": label} for text, label in pairs if text not in ("", None)]

    def spans(self) -> list[Entity]:
        return [entity for each in self.entities or () for entity in each.entities()]


def parse_records(content: str, name: str, *, as_predictions: bool) -> Corpus:
    """Predictions need no texts, and their entities no offsets."""
    required = ("entities",) if as_predictions else ("text", "entities")
    corpus = Corpus(name)
    first_seen: dict[str, int] = {}
    values = list(json_values(content, corpus))
    for line, value in _as_ours(values, corpus, as_predictions=as_predictions):
        try:
            record = Record.model_validate(value)
        except ValidationError as error:
            corpus.faults += [(line, fault) for fault in _field_faults(error)]
            corpus.has_unread_records = True
            continue
        faults = [
            Fault.saying("corpus_missing_field", field=key)
            for key in required
            if getattr(record, key) is None
        ]
        if first := first_seen.get(record.id):
            faults.append(Fault.saying("corpus_repeated_id", id=record.id, line=first))
        first_seen.setdefault(record.id, line)
        entities = tuple(record.spans())
        located = [entity for entity in entities if not isinstance(entity, Quoted)]
        if record.text is not None:
            faults += filter(None, (span_fault(entity, record.text) for entity in located))
        if len(located) < len(entities) and not as_predictions:
            faults.append(Fault.saying("corpus_gold_without_offsets"))
        corpus.faults += [(line, fault) for fault in faults]
        text = record.text or ""
        corpus.add(line, Document(record.id, text, entities, record.block))
    return corpus


def _as_ours(
    values: list[tuple[int, Any]], corpus: Corpus, *, as_predictions: bool
) -> list[tuple[int, Any]]:
    if all(isinstance(v, dict) for _, v in values) and any(
        label_studio.is_task(value) for _, value in values
    ):
        corpus.is_numbered_by_a_tool = any("id" in task for _, task in values)
        records = label_studio.records(values, corpus, as_predictions=as_predictions)
    else:
        foreign = [(line, dialects.translated(value, corpus), value) for line, value in values]
        if not any(record for _, record, _ in foreign):
            return values
        records = [(line, record or value) for line, record, value in foreign]
    if not all(isinstance(record, dict) and "id" not in record for _, record in records):
        return records
    corpus.has_ids = False
    return [(line, {**record, "id": n}) for n, (line, record) in enumerate(records, 1)]


def _field_faults(error: ValidationError) -> set[Fault]:
    """In our words, and without the values, which may be case text."""
    faults = set()
    for fault in error.errors():
        field, *within = fault["loc"] or [None]
        if fault["type"] == "missing":
            faults.add(Fault.saying("corpus_missing_field", field=fault["loc"][-1]))
        elif within:
            faults.add(Fault.saying("corpus_bad_entity"))
        elif field is None:
            faults.add(Fault.saying("batch_not_a_record"))
        elif field == "entities":
            faults.add(Fault.saying("corpus_entities_not_listed"))
        else:
            faults.add(Fault.saying("batch_not_a_string", field=field))
    return faults


def json_values(content: str, corpus: Corpus) -> Iterator[tuple[int, Any]]:
    """Each record with its line, whether or not the records stand in an array or span lines."""
    decoder = json.JSONDecoder()
    position, line, counted = 0, 1, 0
    while (position := _skip(content, position)) < len(content):
        line += content.count("\n", counted, position)
        counted = position
        try:
            value, position = decoder.raw_decode(content, position)
        except (ValueError, RecursionError) as error:
            corpus.faults.append(
                _json_fault(content[position : getattr(error, "pos", position) + 1], line)
            )
            corpus.has_unread_records = True
            indent = content[content.rfind("\n", 0, position) + 1 : position]
            opening = f"\n{indent if indent.isspace() else ''}{{"
            position = content.find(opening, position) % (len(content) + 1)
        else:
            yield line, value


def _json_fault(read: str, line: int) -> tuple[int, Fault]:
    """`read` runs from the record's start, on `line`, to the character that stopped the parser."""
    before, last = read[:-1].rstrip(), read[-1]
    if before.endswith(",") and last in "]}":
        return line + before.count("\n"), Fault.saying("corpus_trailing_comma")
    # Where the next record or the file's end stopped it, the fault is on the line before.
    return line + (before if last == "{" or last.isspace() else read).count("\n"), _NOT_JSON


def _skip(content: str, position: int) -> int:
    between = _BETWEEN_RECORDS.match(content, position)
    assert between
    return between.end()
