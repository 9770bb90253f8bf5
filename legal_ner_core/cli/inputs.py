"""The documents that a command is given, and their entities."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from legal_ner_core import limits
from legal_ner_core.cli.shared import complain
from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import court
from legal_ner_core.formats.reading import is_batch, read_texts
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.text.checks import check_readable, has_chinese

_CHARACTERS_PER_UPDATE = 10_000


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help='txt, docx, doc, PDF or HTML; a folder; a .jsonl batch of "id" and "text"; '
        "or - for standard input",
    )


def read_documents(names: Sequence[str], output: Path | None) -> tuple[list[Document], int]:
    """The usable documents, and how many failed. Each failure is named and stops no other."""
    files = [file for name in names for file in _files(name)]
    if output and output.exists() and any(_is_same_file(file, output) for file in files):
        raise LegalNerError(f"{output} is also an input. Give another --output.")
    usable, failures = [], 0
    for name in tqdm(files, unit=" files", delay=3, disable=None):
        try:
            documents = _read(name)
        except (LegalNerError, OSError) as error:
            complain(error)
            failures += 1
            continue
        for document in documents:
            try:
                if not (len(documents) > 1 and _is_only_figures(document.text)):
                    check_readable(document.text)
                usable.append(document)
            except LegalNerError as error:
                complain(error, f"{name}, id {document.id}" if len(documents) > 1 else name)
                failures += 1
    return usable, failures


def recognize(recognizer: Recognizer, documents: Sequence[Document]) -> list[Document]:
    found: dict[str, list[Entity]] = {}
    texts = dict.fromkeys(document.text for document in documents if has_chinese(document.text))
    with tqdm(total=sum(map(len, texts)), unit=" characters", delay=3, disable=None) as bar:
        for batch in batches_by_length(texts, len, _CHARACTERS_PER_UPDATE):
            found.update(zip(batch, recognizer.extract_many(batch), strict=True))
            bar.update(sum(map(len, batch)))
    return [replace(d, entities=tuple(found.get(d.text, ()))) for d in documents]


def _files(name: str) -> Iterator[str]:
    """A folder's files at any depth, without hidden ones and the locks that Word leaves."""
    if name == "-" or not (folder := Path(name)).is_dir():
        yield name
        return
    shown = [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    yield from shown or [name]


def _read(name: str) -> list[Document]:
    if name == "-":
        return [Document("stdin", court.text_of(sys.stdin.buffer.read(), "Standard input"))]
    if (path := Path(name)).is_dir():
        raise LegalNerError(f"The folder {name} holds no files.")
    if not is_batch(path):
        limits.FILE.check(path.stat().st_size, name)
    return read_texts(path)


def _is_only_figures(text: str) -> bool:
    """A batch of sentences may hold a page number, which is no failure."""
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text))


def _is_same_file(name: str, other: Path) -> bool:
    return Path(name).exists() and other.samefile(name)
