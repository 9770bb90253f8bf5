"""The records of doccano, CLUENER and CAIL 2022, each turned into ours."""

from typing import Any

from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.utf16 import from_utf16

Json = dict[str, Any]


def translated(value: Any, corpus: Corpus) -> Json | None:
    """None for a record in none of these forms. A fault in one is left for our checks to name."""
    if not isinstance(value, dict):
        return None
    # `extract` passes a record's fields on, gold included, and adds its own `entities`.
    if ("sentText" in value or "entityMentions" in value) and "entities" not in value:
        entities = {"entities": value["entityMentions"]} if "entityMentions" in value else {}
        return {**cail_2022_id(value), "text": value.get("sentText"), **entities}
    if isinstance(value.get("label"), dict) and "entities" not in value:
        return {**value, "entities": _cluener_spans(value["label"])}
    if (spans := _doccano_spans(value)) is not None:
        return _doccano(value, spans, corpus)
    return None


def cail_2022_id(value: Json) -> Json:
    """Passages of many cases share an `articleId`, so it makes no block."""
    numbers = [str(value[key]) for key in ("articleId", "sentId") if key in value]
    given = value.get("id", "-".join(numbers) if "sentId" in value else None)
    return {} if given is None else {"id": given}


def _cluener_spans(labels: Json) -> list[Any]:
    """{label: {text: [[start, last]]}}, where `last` is the entity's last character."""
    try:
        return [
            {"start": start, "end": last + 1, "label": label, "text": text}
            for label, mentions in labels.items()
            for text, places in mentions.items()
            for start, last in places
        ]
    except (AttributeError, TypeError, ValueError):
        return [labels]


def _doccano_spans(value: Json) -> list[Any] | None:
    """A project with relations gives `entities`, and any other `label`, or earlier `labels`."""
    if "entities" not in value:
        spans = value.get("label", value.get("labels"))
        return spans if isinstance(spans, list) else None
    entities = value["entities"]
    if not (isinstance(entities, list) and entities):
        return None
    if not all(isinstance(each, dict) and "start_offset" in each for each in entities):
        return None
    return [[each["start_offset"], each.get("end_offset"), each.get("label")] for each in entities]


def _doccano(value: Json, spans: list[Any], corpus: Corpus) -> Json:
    """doccano numbers what it exports, and counts UTF-16 units. A record without a number was
    written for it by a program, which counted code points. `offsets` overrules both."""
    text = value.get("text", value.get("data"))
    unit = value.get("offsets", "utf-16" if "id" in value else "code-points")
    if isinstance(text, str) and unit == "utf-16":
        counted = [_in_code_points(span, text) for span in spans]
        corpus.note("corpus_counted_utf16", int(counted != spans and "offsets" not in value))
        spans = counted
    corpus.is_numbered_by_a_tool |= "id" in value
    named = {"id": value["name"]} if "name" in value else {}
    return {**named, **value, "text": text, "entities": spans}


def _in_code_points(span: Any, text: str) -> Any:
    match span:
        case [int(start), int(end), label]:
            return [from_utf16(start, text), from_utf16(end, text), label]
    return span
