"""Write batches of records as they come."""

import codecs
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import BinaryIO

from legal_ner_core.formats import exports
from legal_ner_core.formats.writers import set_aside
from legal_ner_core.judgment.fields import Record
from legal_ner_core.reports.record_lines import as_text
from legal_ner_core.reports.records import COLUMNS, frame_of, rows_of
from legal_ner_core.wording import Language

_RECORDS_PER_ROW_GROUP = 2000


def write(
    batches: Iterable[Sequence[Record]], form: str, language: Language, file: BinaryIO
) -> None:
    """A table has the keys of the JSON as its header, so that a program can read it."""
    if form in ("json", "text"):
        for batch in batches:
            file.write(exports.to_jsonl(batch) if form == "json" else _text(batch, language))
            file.flush()
        return
    with set_aside(batches, _carried) as (batches, names):
        header = exports.beside(COLUMNS, names)
        if form == "parquet":
            _write_parquet(chain.from_iterable(batches), header, names, file)
        elif form == "xlsx":
            rows = _rows(chain.from_iterable(batches), names)
            file.write(exports.to_workbook({"records": [header, *rows]}))
        else:
            file.write(exports.to_csv([header]))
            for batch in batches:
                file.write(exports.to_csv(_rows(batch, names)).removeprefix(codecs.BOM_UTF8))


def _text(records: Sequence[Record], language: Language) -> bytes:
    return "".join(f"{as_text(each, language)}\n" for each in records).encode(errors="replace")


def _carried(record: Record) -> dict[str, exports.Cell]:
    return exports.as_cells(record.get("columns", {}))


def _rows(records: Iterable[Record], names: Sequence[str]) -> list[exports.Row]:
    return [[*row, *map(_carried(each).get, names)] for each in records for row in rows_of(each)]


def _write_parquet(
    records: Iterable[Record], header: exports.Row, names: Sequence[str], file: BinaryIO
) -> None:
    import pyarrow as pa  # Slow to import.
    import pyarrow.parquet as pq

    own, records = pa.Schema.from_pandas(frame_of([]), preserve_index=False), iter(records)
    carried = [pa.field(name, pa.string()) for name in header[len(COLUMNS) :]]
    with pq.ParquetWriter(
        file, pa.schema([*own, *carried], own.metadata), compression="zstd"
    ) as writer:
        while group := list(islice(records, _RECORDS_PER_ROW_GROUP)):
            table = pa.Table.from_pandas(frame_of(group), own, preserve_index=False)
            rows = _rows(group, names) if names else []
            for number, column in enumerate(carried, len(COLUMNS)):
                table = table.append_column(column, [[row[number] for row in rows]])
            writer.write_table(table)
