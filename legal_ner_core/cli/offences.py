"""List the thefts in documents, with their sums. An aid to checking, and no legal conclusion."""

import argparse
import sys
from pathlib import Path

from legal_ner_core.cli.inputs import Inputs, add_files, cases_of
from legal_ner_core.cli.running import loader
from legal_ner_core.cli.shared import add_device, add_exact
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.reader import Reader, results_for
from legal_ner_core.reports.cases import entity_sheet, summary_sheet
from legal_ner_core.reports.offence_lines import as_text, offence_record
from legal_ner_core.reports.offences import offence_sheet
from legal_ner_core.reports.sheet import workbook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--model", help="a theft model (default: the best)")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one JSON line for each document")
    form.add_argument("--output", type=Path, metavar="PATH", help="an .xlsx or .csv file")
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    output: Path | None = options.output
    if output and output.suffix.lower() not in (".xlsx", ".csv"):
        raise LegalNerError("--output must end in .xlsx or .csv.")
    inputs = Inputs(options.files, output)
    parts = [part for document in inputs for part in results_for(document)]
    if not parts:
        return 1
    load = loader(options, options.model)
    if "stolen_item" not in load("theft").labels:
        raise LegalNerError(f"{load('theft').name} is not a theft model. Give another --model.")
    cases = list(cases_of(parts, Reader(load, names=False), "theft"))
    if output and output.suffix.lower() == ".csv":
        write_bytes(output, exports.to_csv(offence_sheet(cases, "en").plain("en")))
    elif output:
        sheets = (sheet(cases, "en") for sheet in (entity_sheet, offence_sheet, summary_sheet))
        write_bytes(output, workbook(sheets, "en"))
    else:
        records = [
            {"id": case.name, **offence_record(case.table, part.start)}
            for case, part in zip(cases, parts, strict=True)
            if case.table
        ]
        lines = "\n".join(map(as_text, records))
        sys.stdout.buffer.write(exports.to_jsonl(records) if options.json else lines.encode())
    return inputs.exit_status
