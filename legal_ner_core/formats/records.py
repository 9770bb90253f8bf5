"""Documents as JSON records: ours or another tool's, one to a line or in one array."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import canonical_label
from legal_ner_core.errors import Fault
from legal_ner_core.formats import dialects, label_studio
from legal_ner_core.formats.corpus import Corpus, span_fault
from legal_ner_core.formats.record_shapes import Record
from legal_ner_core.formats.strings import Quoted

_BETWEEN_RECORDS = re.compile(r"[\s\ufeff,\[\]]*")
_NOT_JSON = Fault.saying("corpus_not_json")


def parse_records(content: str, name: str, *, as_predictions: bool) -> Corpus:
    """Predictions need no texts, and their entities no offsets."""
    corpus = Corpus(name)
    first_seen: dict[str, int] = {}
    written_labels = set[str]()
    values = list(json_values(content, corpus))
    for line, value in _as_ours(values, corpus, as_predictions=as_predictions):
        try:
            record = Record.model_validate(value)
        except ValidationError as error:
            corpus.faults += [(line, fault) for fault in _field_faults(error)]
            corpus.has_unread_records = True
            continue
        lacking = record.lacking(as_predictions=as_predictions)
        faults = [Fault.saying("corpus_missing_field", field=key) for key in lacking]
        written_labels |= {each.label for each in record.entities or ()}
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
        if corpus.is_numbered_by_a_tool and text and not faults:
            entities = tuple(_without_edge_spaces(entities, text, corpus))
        corpus.add(line, Document(record.id, text, entities, record.block))
    corpus.remarks += [] if as_predictions else _joined_labels(written_labels, name)
    return corpus


def _without_edge_spaces(entities: Iterable[Entity], text: str, corpus: Corpus) -> Iterator[Entity]:
    """A mouse that selects a word often takes the space beside it too."""
    for entity in entities:
        held = text[entity.start : entity.end]
        if held == (kept := held.strip()):
            yield entity
            continue
        corpus.note("corpus_spans_trimmed", 1)
        start = entity.start + held.index(kept)
        yield from [replace(entity, start=start, end=start + len(kept), text=kept)] * bool(kept)


def _joined_labels(written: Iterable[str], name: str) -> list[Fault]:
    """Two labels of the user's may be two of our names for one."""
    spellings = defaultdict[str, dict[str, str]](dict)
    for label in sorted(written):
        spellings[canonical_label(label)][label.casefold()] = label
    return [
        Fault.saying("corpus_labels_joined", name=name, labels=", ".join(each.values()), label=ours)
        for ours, each in spellings.items()
        if len(each) > 1
    ]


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
        records = [(line, record or value) for line, record, value in foreign]
        objects = [record for _, record in records if isinstance(record, dict)]
        if corpus.is_numbered_by_a_tool and not as_predictions:
            corpus.note("corpus_records_bare", sum(not each.get("entities") for each in objects))
        pairs_by_text = as_predictions and all("text" in each for each in objects)
        if not (pairs_by_text or any(record for _, record, _ in foreign)):
            return values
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
