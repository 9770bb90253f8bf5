"""Write batches of records as they come."""

import codecs
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import BinaryIO

from legal_ner_core.formats import exports
from legal_ner_core.judgment.fields import Record
from legal_ner_core.reports.record_lines import as_text
from legal_ner_core.reports.records import COLUMNS, frame_of, rows_of
from legal_ner_core.wording import Language

_RECORDS_PER_ROW_GROUP = 2000


def write(
    batches: Iterable[Sequence[Record]], form: str, language: Language, file: BinaryIO
) -> None:
    """A table has the keys of the JSON as its header, so that a program can read it."""
    if form == "parquet":
        _write_parquet(chain.from_iterable(batches), file)
    elif form == "xlsx":
        rows = (row for batch in batches for record in batch for row in rows_of(record))
        file.write(exports.to_workbook({"records": [COLUMNS, *rows]}))
    else:
        file.write(exports.to_csv([COLUMNS]) if form == "csv" else b"")
        for batch in batches:
            file.write(_lines(batch, form, language))
            file.flush()


def _lines(records: Sequence[Record], form: str, language: Language) -> bytes:
    if form == "json":
        return exports.to_jsonl(records)
    if form == "text":
        return "".join(f"{as_text(each, language)}\n" for each in records).encode(errors="replace")
    rows = (row for record in records for row in rows_of(record))
    return exports.to_csv(rows).removeprefix(codecs.BOM_UTF8)


def _write_parquet(records: Iterable[Record], file: BinaryIO) -> None:
    import pyarrow as pa  # Slow to import.
    import pyarrow.parquet as pq

    schema, records = pa.Schema.from_pandas(frame_of([]), preserve_index=False), iter(records)
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(records, _RECORDS_PER_ROW_GROUP)):
            writer.write_table(pa.Table.from_pandas(frame_of(group), schema, preserve_index=False))
