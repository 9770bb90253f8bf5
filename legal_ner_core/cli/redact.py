"""Mask documents for publication. The result is a draft, which a person must check."""

import argparse
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

from legal_ner_core.cli.inputs import Inputs, add_files, cases_of
from legal_ner_core.cli.running import add_judgment_model, judgment_loader
from legal_ner_core.cli.shared import add_device, add_exact, complain, language, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import read_text, write_bytes
from legal_ner_core.formats.outputs import check_ending
from legal_ner_core.masking.cautions import bars_to_publication
from legal_ner_core.masking.policies import POLICIES, Rules, words_in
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
    add("--policy", choices=list(POLICIES), default="2016", help=say("help_policy"))
    add("--always-mask", type=Path, metavar="FILE", help=say("help_always_mask"))
    add("--always-keep", type=Path, metavar="FILE", help=say("help_always_keep"))
    add("--changes", type=Path, metavar="PATH", help=say("help_changes"))
    add_judgment_model(parser)
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    from legal_ner_core.reports.drafts import Draft, list_of_changes

    output: Path | None = options.output
    rules = Rules(options.policy, _words(options.always_mask), _words(options.always_keep))
    if options.changes:
        if options.changes.suffix.lower() != ".xlsx":
            raise LegalNerError.saying("cli_changes_need_xlsx", name=options.changes)
        Inputs(options.files, options.changes)  # Refuses to write over one of them.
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
    reader = Reader(judgment_loader(options), drafts=True)
    cases = cases_of([part for own in parts for part in own], reader)
    drafts, status = [], inputs.exit_status
    for number, (document, own) in enumerate(zip(documents, parts, strict=True), 1):
        judgments = [replace(case, rules=rules) for case in islice(cases, len(own))]
        # A file's own name often holds a party's, so drafts are only numbered.
        path = folder / f"draft-{number:03}.{options.format}" if folder else output
        is_for_word = path is not None and path.suffix.lower() == ".docx"
        try:
            draft = Draft(judgments, document.word_file if is_for_word else None)
            content = draft.docx() if is_for_word else draft.txt()
        except LegalNerError as error:
            complain(error)
            status = 1
            continue
        bars = (bar for case in judgments for bar in bars_to_publication(case.judgment))
        for warning in (*bars, *draft.cautions()):
            complain(LegalNerError(*warning), document.id)
        drafts += [draft] if options.changes else []
        if path:
            write_bytes(path, content)
        else:
            sys.stdout.buffer.write(content)
        if folder:
            print(f"{path}\t{document.id}")
    if options.changes:
        write_bytes(options.changes, list_of_changes(drafts, language()))
        print(say("cli_changes_written", name=options.changes), file=sys.stderr)
    print(say("cli_policy_used", policy=rules.policy), say("cli_is_draft"), file=sys.stderr)
    return status


def _words(listing: Path | None) -> tuple[str, ...]:
    return words_in(read_text(listing)) if listing else ()
