"""Find the entities in documents."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from legal_ner_core.cli.inputs import add_files, read_documents, recognize
from legal_ner_core.cli.shared import add_device
from legal_ner_core.document import Document
from legal_ner_core.domains import domain_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.topics import better_domain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--domain", default="theft", help="theft (the default), ruling or food")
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
    documents, failures = read_documents(options.files, output)
    if documents:
        recognizer = Recognizer.load(options.model, options.domain, device=options.device)
        _point_out_other_domains(documents, domain_of(recognizer.labels))
        content = _export(recognize(recognizer, documents), form, recognizer.labels)
        if output:
            write_bytes(output, content)
        else:
            sys.stdout.buffer.write(content)
    return 1 if failures else 0


def _point_out_other_domains(documents: Sequence[Document], domain: str) -> None:
    others = Counter(better_domain(document.text, domain) for document in documents)
    for other, count in others.items():
        if other:
            print(
                f"Warning: {count} of these texts seem to need --domain {other}, not {domain}.",
                file=sys.stderr,
            )


def _export(documents: Sequence[Document], form: str, labels: Sequence[str]) -> bytes:
    if form == "jsonl":
        return exports.to_jsonl(map(exports.span_record, documents))
    if form == "cail":
        return exports.to_jsonl(exports.cail_record(document, labels) for document in documents)
    rows = exports.entity_rows(documents)
    return exports.to_csv(rows) if form == "csv" else exports.to_workbook({"entities": rows})
