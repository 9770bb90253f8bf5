"""Label Studio's JSON and JSON-MIN exports, turned into our records: one for each task."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.utf16 import from_utf16

Json = dict[str, Any]

_OF_AN_ANNOTATION = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")


def is_task(value: Any) -> bool:
    if not isinstance(value, dict) or "entities" in value:
        return False
    if isinstance(value.get("data"), dict):
        return True
    return "annotation_id" in value or "lead_time" in value or bool(_listed_regions(value))


def each_task_once(values: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    """JSON-MIN repeats a task for each of its annotations. Other records pass as they are."""
    seen = set[str]()
    for line, value in values:
        if isinstance(value, dict) and {"id", "annotation_id"} <= value.keys():
            if str(value["id"]) in seen:
                continue
            seen.add(str(value["id"]))
        yield line, value


def text_field(tasks: Iterable[Json]) -> str:
    """An export does not say which field was labelled. It is the one that the regions quote,
    and failing that `text`, or the longest."""
    quoted, length = Counter[str](), Counter[str]()
    for task in tasks:
        quotes = [region.get("text") for each in _annotations(task) for region in _regions(each)]
        for name, value in _data(task).items():
            if isinstance(value, str) and name not in _OF_AN_ANNOTATION:
                quoted[name] += sum(isinstance(quote, str) and quote in value for quote in quotes)
                length[name] += len(value)
    return max(length, key=lambda n: (quoted[n], n == "text", length[n]), default="text")


def id_and_text(task: Json, field: str) -> Json:
    """Our own export has no task number yet, and gives the document's id as `name`."""
    data = _data(task)
    found = {
        "id": task.get("id", data.get("id", data.get("name"))),
        "text": data.get(field),
        "block": data.get("block"),
    }
    return {key: value for key, value in found.items() if value is not None}


def records(
    tasks: Sequence[tuple[int, Json]], corpus: Corpus, *, as_predictions: bool
) -> list[tuple[int, Json]]:
    """A model's suggestions are never gold, and are read only where no task has an annotation."""
    joined: dict[str, tuple[int, Json, list[Json]]] = {}
    source, field = _annotations, text_field(task for _, task in tasks)
    if as_predictions and not any(_annotations(task) for _, task in tasks):
        source = _suggestions
    for number, (line, task) in enumerate(tasks):
        record = id_and_text(task, field)
        # JSON-MIN repeats a task for each of its annotations.
        key = repr(record) if "annotation_id" in task else str(number)
        joined.setdefault(key, (line, record, []))[2].extend(source(task))
    kept, disputed = [], 0
    for line, record, annotations in joined.values():
        if not annotations:
            corpus.unlabelled.append(str(record.get("text")))
            corpus.left_out += [str(record["id"])] if "id" in record else []
            continue
        marked = [each for each in annotations if each.get("ground_truth")] or annotations
        readings = [_spans(each, str(record.get("text"))) for each in sorted(marked, key=_age)]
        disputed += len({frozenset(map(repr, spans)) for spans in readings}) > 1
        kept.append((line, {**record, "entities": readings[-1]}))
    corpus.note("corpus_tasks_unlabelled", len(corpus.unlabelled))
    corpus.note("corpus_tasks_disputed", disputed)
    return kept


def _data(task: Json) -> Json:
    return task["data"] if isinstance(task.get("data"), dict) else task


def _annotations(task: Json) -> list[Json]:
    if isinstance(task.get("data"), dict):
        given = _objects(task.get("annotations", task.get("completions")))
        return [each for each in given if not (each.get("was_cancelled") or each.get("skipped"))]
    regions = _listed_regions(task)
    if not regions and not task.get("annotation_id"):
        return []
    return [{"result": [{"value": each} for each in regions], "updated_at": task.get("updated_at")}]


def _suggestions(task: Json) -> list[Json]:
    return _objects(task.get("predictions"))


def _listed_regions(task: Json) -> list[Json]:
    """JSON-MIN lists them under the name of the project's `Labels` tag, whatever that is."""
    listed = (each for value in task.values() for each in _objects(value))
    return [each for each in listed if "start" in each and "labels" in each]


def _age(annotation: Json) -> str:
    return str(annotation.get("updated_at") or annotation.get("created_at") or "")


def _regions(annotation: Json) -> list[Json]:
    """Without relations and choices."""
    values = _objects([each.get("value") for each in _objects(annotation.get("result"))])
    return [value for value in values if isinstance(value.get("labels"), list)]


def _spans(annotation: Json, text: str) -> list[Json]:
    """A region with two labels is two entities."""
    return [
        {**_placed(region, text), "label": label}
        for region in _regions(annotation)
        for label in region["labels"]
    ]


def _placed(region: Json, text: str) -> Json:
    """Early versions count UTF-16 units, and later ones code points. The quoted text tells."""
    start, end, quoted = region.get("start"), region.get("end"), region.get("text")
    if isinstance(start, int) and isinstance(end, int):
        for first, last in ((start, end), (from_utf16(start, text), from_utf16(end, text))):
            held = text[first:last]
            # The tool quotes a line break as a backslash and an n.
            if quoted in (held, held.replace("\r", "\n").replace("\n", "\\n")):
                return {"start": first, "end": last, "text": held}
    return {"start": start, "end": end, "text": quoted}


def _objects(value: Any) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
