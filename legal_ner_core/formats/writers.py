"""Write batches of documents as they come."""

import codecs
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, TypeVar

from legal_ner_core.document import Document
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import whole_characters

FORMATS = ("jsonl", "cail", "csv", "xlsx", "parquet")

_BATCHES_PER_ROW_GROUP = 25
_MOST_BYTES_IN_MEMORY = 2**23
_PARQUET_COLUMNS = ("id", "text", "entities", "block")

Batches = Iterable[Sequence[Document]]
T = TypeVar("T")


def write(batches: Batches, form: str, labels: Sequence[str], file: BinaryIO) -> None:
    if form in ("jsonl", "cail"):
        for batch in batches:
            records = (
                exports.cail_record(d, labels) if form == "cail" else exports.span_record(d)
                for d in batch
            )
            file.write(exports.to_jsonl(records))
            file.flush()
        return
    with set_aside(batches, exports.carried_cells) as (batches, carried):
        if form == "parquet":
            _write_parquet(batches, carried, file)
        elif form == "xlsx":
            rows = exports.entity_rows(chain.from_iterable(batches), carried)
            file.write(exports.to_workbook({"entities": rows}))
        else:
            file.write(exports.to_csv(exports.entity_rows([], carried)))
            for batch in batches:
                lines = exports.to_csv(exports.entity_rows(batch, carried)[1:])
                file.write(lines.removeprefix(codecs.BOM_UTF8))


@contextmanager
def set_aside(
    batches: Iterable[Sequence[T]], cells_of: Callable[[T], Iterable[str]]
) -> Iterator[tuple[Iterable[Sequence[T]], list[str]]]:
    """A table's header names the columns that pass through, which the last file may add to."""
    carried: dict[str, None] = {}
    with SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as spool:
        count = 0
        for batch in batches:
            carried |= dict.fromkeys(name for each in batch for name in cells_of(each))
            pickle.dump(batch, spool)
            count += 1
        spool.seek(0)
        yield (pickle.load(spool) for _ in range(count)), list(carried)


def _write_parquet(batches: Batches, carried: Sequence[str], file: BinaryIO) -> None:
    import pyarrow as pa  # Slow to import.
    import pyarrow.parquet as pq

    text, offset = pa.string(), pa.int32()
    entity = {"start": offset, "end": offset, "label": text, "text": text, "score": pa.float64()}
    names = exports.beside(_PARQUET_COLUMNS, carried)
    schema = pa.schema(dict.fromkeys(names, text) | {"entities": pa.list_(pa.struct(entity))})

    def row(document: Document) -> dict[Any, Any]:
        record, cells = exports.span_record(document), exports.carried_cells(document)
        values = (*map(record.get, _PARQUET_COLUMNS), *map(cells.get, carried))
        return {
            n: whole_characters(v) if isinstance(v, str) else v
            for n, v in zip(names, values, strict=True)
        }

    batches = iter(batches)
    # Statistics would hold texts from every row group in memory until the end.
    with pq.ParquetWriter(file, schema, compression="zstd", write_statistics=False) as writer:
        while group := [
            pa.Table.from_pylist(list(map(row, batch)), schema)
            for batch in islice(batches, _BATCHES_PER_ROW_GROUP)
        ]:
            writer.write_table(pa.concat_tables(group))
