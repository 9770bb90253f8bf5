"""The documents that a command is given."""

import argparse
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from legal_ner_core.archive.batches import in_batches
from legal_ner_core.cli.shared import complain, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.filed import Failure, Filed, filed
from legal_ner_core.formats.outputs import check_writable
from legal_ner_core.formats.streaming import STANDARD_INPUT, files_in, stream
from legal_ner_core.reader import Reader
from legal_ner_core.reports.sources import case_of
from legal_ner_core.review.case import Case


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=say("help_files"))
    parser.add_argument("--column", metavar="NAME", help=say("help_column"))


class Inputs:
    """Gives the usable documents as they are read. Each failure is named and stops no other."""

    def __init__(
        self, names: Sequence[str], output: Path | None, column: str | None = None
    ) -> None:
        self._names, self._column, self._bytes, self._failed = names, column, 0, False
        written = output and _status(str(output.absolute()))
        for read in filter(None, map(_status, files_in(names))):
            if written and os.path.samestat(read, written):
                raise LegalNerError.saying("output_is_input", name=output)
            self._bytes += read.st_size
        if output:
            check_writable(output)

    def __iter__(self) -> Iterator[Filed]:
        with tqdm(total=self._bytes, unit="B", unit_scale=True, delay=3, disable=None) as bar:
            for name in files_in(self._names):
                for item in stream(name, bar.update, self._column):
                    if isinstance(item, Failure):
                        complain(*item)
                        self._failed = True
                        continue
                    for caution in item.cautions():
                        complain(LegalNerError(*caution), item.id)
                    yield item

    @property
    def exit_status(self) -> int:
        return 1 if self._failed else 0


def _status(name: str) -> os.stat_result | None:
    """Of a regular file, which standard input may be too."""
    try:
        status = os.fstat(sys.stdin.fileno()) if name == STANDARD_INPUT else Path(name).stat()
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def cases_of(parts: Sequence[Filed], reader: Reader, domain: str | None = None) -> Iterator[Case]:
    total = sum(len(part.text) for part in parts)
    with tqdm(total=total, unit=say("cli_characters"), delay=3, disable=None) as bar:
        for batch in in_batches(parts):
            found = reader.find([document.text for document in batch], domain)
            yield from map(case_of, map(filed, batch), found)
            bar.update(sum(len(document.text) for document in batch))
