"""List the thefts in documents, with their sums. An aid to checking, and no legal conclusion."""

import argparse
import sys
from pathlib import Path

from legal_ner_core.cli.inputs import Inputs, add_files, cases_of
from legal_ner_core.cli.running import loader
from legal_ner_core.cli.shared import add_device, add_exact, language, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.reader import Reader, results_for
from legal_ner_core.reports.cases import entity_sheet, summary_sheet
from legal_ner_core.reports.offence_lines import as_text, offence_record
from legal_ner_core.reports.offences import offence_sheet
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
    load = loader(options, options.model)
    if "stolen_item" not in load("theft").labels:
        raise LegalNerError.saying("cli_no_theft_model", name=load("theft").name)
    cases = list(cases_of([part for part, _ in parts], Reader(load, names=False), "theft"))
    if output and output.suffix.lower() == ".csv":
        write_bytes(output, exports.to_csv(offence_sheet(cases, "en").plain("en")))
    elif output:
        sheets = (entity_sheet, offence_sheet, summary_sheet)
        write_bytes(output, workbook((sheet(cases, language()) for sheet in sheets), language()))
    else:
        spoken = "en" if options.json else language()
        records = [
            sourced(offence_record(case.table, start, spoken), part, spoken)
            for case, (part, start) in zip(cases, parts, strict=True)
            if case.table
        ]
        lines = "\n".join(as_text(record, spoken) for record in records)
        sys.stdout.buffer.write(exports.to_jsonl(records) if options.json else lines.encode())
    return inputs.exit_status
