"""Mask documents for publication. The result is a draft, which a person must check."""

import argparse
import sys
from itertools import islice
from pathlib import Path

from legal_ner_core.cli.inputs import Inputs, add_files, cases_of
from legal_ner_core.cli.running import loader
from legal_ner_core.cli.shared import add_device, add_exact, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.outputs import check_ending
from legal_ner_core.reader import Reader, parts_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    add(
        "--output",
        type=Path,
        metavar="PATH",
        help=say("help_redact_output"),
    )
    add("--format", choices=["txt", "docx"], default="txt", help=say("help_redact_format"))
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    output: Path | None = options.output
    check_ending(output, ("txt", "docx"))
    inputs = Inputs(options.files, output, options.column)
    documents = list(inputs)
    folder = output if output and output.suffix.lower() not in (".txt", ".docx") else None
    if len(documents) > 1 and not folder:
        raise LegalNerError.saying("cli_drafts_need_folder")
    if options.format == "docx" and not output:
        raise LegalNerError.saying("cli_word_needs_name")
    if folder and any(folder.glob("draft-*")):
        raise LegalNerError.saying("cli_folder_has_drafts", folder=folder)
    if not documents:
        return 1
    parts = [[d.part(*part) for part in parts_of(d.id, d.text)] for d in documents]
    cases = cases_of([part for own in parts for part in own], Reader(loader(options)))
    for number, (document, own) in enumerate(zip(documents, parts, strict=True), 1):
        draft = "".join(case.draft for case in islice(cases, len(own)))
        # A file's own name often holds a party's, so drafts are only numbered.
        path = folder / f"draft-{number:03}.{options.format}" if folder else output
        _write(draft, path)
        if folder:
            print(f"{path}\t{document.id}")
    print(say("cli_is_draft"), file=sys.stderr)
    return inputs.exit_status


def _write(draft: str, path: Path | None) -> None:
    if path is None:
        sys.stdout.buffer.write(draft.encode(errors="replace"))
    elif path.suffix.lower() == ".docx":
        from legal_ner_core.reports.word import draft_docx

        write_bytes(path, draft_docx(draft))
    else:
        write_bytes(path, draft.encode(errors="replace"))
