"""List the offences in documents, with their sums. An aid to checking, and no legal conclusion."""

import argparse
import sys
from pathlib import Path

from legal_ner_core.cli.inputs import Inputs, add_files, cases_of
from legal_ner_core.cli.running import loader
from legal_ner_core.cli.shared import add_device, add_exact, complain, language, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.reader import Loader, Reader, results_for
from legal_ner_core.reports.cases import entity_sheet, summary_sheet
from legal_ner_core.reports.offence_lines import as_text, offence_record
from legal_ner_core.reports.offences import family_sheets, offence_sheet
from legal_ner_core.reports.sheet import workbook
from legal_ner_core.reports.sources import sourced


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--model", help=say("help_theft_model"))
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help=say("help_offences_json"))
    form.add_argument("--output", type=Path, metavar="PATH", help=say("help_offences_output"))
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    output: Path | None = options.output
    if output and output.suffix.lower() not in (".xlsx", ".csv"):
        raise LegalNerError.saying("cli_offences_format")
    inputs = Inputs(options.files, output, options.column)
    parts = [(each.part(*part), part.start) for each in inputs for part in results_for(each)]
    if not parts:
        return 1
    reader = Reader(_loader(options))
    cases = list(cases_of([part for part, _ in parts], reader))
    if output and output.suffix.lower() == ".csv":
        write_bytes(output, exports.to_csv(offence_sheet(cases, "en").plain("en")))
        for case in (case for case in cases if not any(table.rows for table in case.tables)):
            reason = "doubt_no_rows" if case.tables else "has_no_table"
            complain(LegalNerError.saying(reason), case.name)
    elif output:
        spoken = language()
        sheets = (entity_sheet(cases, spoken), *family_sheets(cases, spoken))
        write_bytes(output, workbook((*sheets, summary_sheet(cases, spoken)), spoken))
    elif options.json:
        records = (
            sourced(offence_record(case.tables, start), part, "en")
            for case, (part, start) in zip(cases, parts, strict=True)
        )
        sys.stdout.buffer.write(exports.to_jsonl(records))
    else:
        sys.stdout.buffer.write("\n".join(as_text(case, language()) for case in cases).encode())
    return inputs.exit_status


def _loader(options: argparse.Namespace) -> Loader:
    """`--model` reads the property crimes, and the default model any other."""
    chosen, default = loader(options, options.model), loader(options)
    if options.model and "stolen_item" not in chosen("theft").labels:
        raise LegalNerError.saying("cli_no_theft_model", name=chosen("theft").name)
    return lambda domain: chosen(domain) if domain == "theft" else default(domain)
