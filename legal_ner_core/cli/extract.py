"""Find the entities in documents."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from legal_ner_core.cli.shared import add_device, complain
from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import decode, write_bytes
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.text.checks import check_readable

_CHARACTERS_PER_UPDATE = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help='a text file, a .jsonl batch of "id" and "text", or - for standard input',
    )
    parser.add_argument("--domain", default="theft", help="default: theft")
    parser.add_argument(
        "--model", help="a name, a folder or a Hub repository (default: the domain's best)"
    )
    parser.add_argument(
        "--format",
        choices=["jsonl", "cail", "csv", "xlsx"],
        help="default: csv or xlsx if --output ends so, else jsonl",
    )
    parser.add_argument("--output", type=Path, metavar="PATH", help="default: standard output")
    add_device(parser)


def run(options: argparse.Namespace) -> int:
    output: Path | None = options.output
    by_suffix = {".csv": "csv", ".xlsx": "xlsx"}.get(output.suffix.lower()) if output else None
    form = options.format or by_suffix or "jsonl"
    if form == "xlsx" and not output:
        raise LegalNerError("A workbook needs a file. Add --output result.xlsx.")
    if output and output.exists() and any(_is_same_file(name, output) for name in options.files):
        raise LegalNerError(f"{output} is also an input. Give another --output.")
    documents, failures = _read(options.files)
    if documents:
        recognizer = Recognizer.load(options.model, options.domain, device=options.device)
        content = _export(_recognize(recognizer, documents), form, recognizer.labels)
        if output:
            write_bytes(output, content)
        else:
            sys.stdout.buffer.write(content)
    return 1 if failures else 0


def _is_same_file(name: str, other: Path) -> bool:
    return Path(name).exists() and other.samefile(name)


def _read(names: Sequence[str]) -> tuple[list[Document], int]:
    """The usable documents, and how many failed. Each failure is named and stops no other."""
    usable, failures = [], 0
    for name in names:
        try:
            if name == "-":
                documents = [Document("stdin", decode(sys.stdin.buffer.read(), "Standard input"))]
            else:
                documents = read_texts(Path(name))
        except (LegalNerError, OSError) as error:
            complain(error)
            failures += 1
            continue
        for document in documents:
            try:
                check_readable(document.text)
                usable.append(document)
            except LegalNerError as error:
                complain(error, f"{name}, id {document.id}" if len(documents) > 1 else name)
                failures += 1
    return usable, failures


def _recognize(recognizer: Recognizer, documents: Sequence[Document]) -> list[Document]:
    found: dict[str, list[Entity]] = {}
    texts = dict.fromkeys(document.text for document in documents)
    with tqdm(total=sum(map(len, texts)), unit=" characters", delay=3, disable=None) as bar:
        for batch in batches_by_length(texts, len, _CHARACTERS_PER_UPDATE):
            found.update(zip(batch, recognizer.extract_many(batch), strict=True))
            bar.update(sum(map(len, batch)))
    return [replace(document, entities=tuple(found[document.text])) for document in documents]


def _export(documents: Sequence[Document], form: str, labels: Sequence[str]) -> bytes:
    if form == "jsonl":
        return exports.to_jsonl(map(exports.span_record, documents))
    if form == "cail":
        return exports.to_jsonl(exports.cail_record(document, labels) for document in documents)
    rows = exports.entity_rows(documents)
    return exports.to_csv(rows) if form == "csv" else exports.to_xlsx(rows)
