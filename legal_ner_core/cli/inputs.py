"""The documents that a command is given, and their entities."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from legal_ner_core.archive.batches import find, in_batches, with_entities
from legal_ner_core.cli.shared import complain
from legal_ner_core.document import Document
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.streaming import Failure, files_in, stream
from legal_ner_core.recognizer import Recognizer


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help='txt, docx, doc, PDF or HTML; a folder; a .jsonl batch of "id" and "text"; '
        "or - for standard input",
    )


class Inputs:
    """Gives the usable documents as they are read. Each failure is named and stops no other."""

    def __init__(self, names: Sequence[str], output: Path | None) -> None:
        self._names, self._bytes, self._failed = names, 0, False
        for path in filter(Path.is_file, map(Path, files_in(names))):
            if output and output.exists() and output.samefile(path):
                raise LegalNerError(f"{output} is also an input. Give another --output.")
            self._bytes += path.stat().st_size

    def __iter__(self) -> Iterator[Document]:
        with tqdm(total=self._bytes, unit="B", unit_scale=True, delay=3, disable=None) as bar:
            for name in files_in(self._names):
                for item in stream(name, bar.update):
                    if isinstance(item, Failure):
                        complain(*item)
                        self._failed = True
                    else:
                        yield item

    @property
    def exit_status(self) -> int:
        return 1 if self._failed else 0


def recognize(recognizer: Recognizer, documents: Sequence[Document]) -> Iterator[Document]:
    total = sum(len(document.text) for document in documents)
    with tqdm(total=total, unit=" characters", delay=3, disable=None) as bar:
        for batch in in_batches(documents):
            yield from with_entities(batch, find(recognizer, batch))
            bar.update(sum(len(document.text) for document in batch))
