"""Write batches of documents as they come."""

import codecs
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, BinaryIO

from legal_ner_core.document import Document
from legal_ner_core.formats import exports

FORMATS = ("jsonl", "cail", "csv", "xlsx", "parquet")

_BATCHES_PER_ROW_GROUP = 25
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")

Batches = Iterable[Sequence[Document]]


def write(batches: Batches, form: str, labels: Sequence[str], file: BinaryIO) -> None:
    if form == "parquet":
        _write_parquet(batches, file)
    elif form == "xlsx":
        rows = exports.entity_rows(chain.from_iterable(batches))
        file.write(exports.to_workbook({"entities": rows}))
    else:
        for number, batch in enumerate(batches):
            file.write(_lines(batch, form, labels, is_first=number == 0))
            file.flush()


def _lines(batch: Sequence[Document], form: str, labels: Sequence[str], is_first: bool) -> bytes:
    if form == "jsonl":
        return exports.to_jsonl(map(exports.span_record, batch))
    if form == "cail":
        return exports.to_jsonl(exports.cail_record(document, labels) for document in batch)
    header, *rows = exports.entity_rows(batch)
    if is_first:
        return exports.to_csv([header, *rows])
    return exports.to_csv(rows).removeprefix(codecs.BOM_UTF8)


def _write_parquet(batches: Batches, file: BinaryIO) -> None:
    import pyarrow as pa  # Slow to import.
    import pyarrow.parquet as pq

    text, offset = pa.string(), pa.int32()
    entity = {"start": offset, "end": offset, "label": text, "text": text, "score": pa.float64()}
    schema = pa.schema(
        {"id": text, "text": text, "entities": pa.list_(pa.struct(entity)), "block": text}
    )
    batches = iter(batches)
    # Statistics would hold texts from every row group in memory until the end.
    with pq.ParquetWriter(file, schema, compression="zstd", write_statistics=False) as writer:
        while group := [
            pa.Table.from_pylist(list(map(_storable, batch)), schema)
            for batch in islice(batches, _BATCHES_PER_ROW_GROUP)
        ]:
            writer.write_table(pa.concat_tables(group))


def _storable(document: Document) -> dict[str, Any]:
    """Parquet holds only valid Unicode. One character stands for each that is not."""
    name, text, block = (
        value and _LONE_SURROGATE.sub("\ufffd", value)
        for value in (document.id, document.text, document.block)
    )
    return exports.span_record(Document(name or "", text or "", document.entities, block))
