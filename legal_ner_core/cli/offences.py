"""List the thefts in documents, with their sums. An aid to checking, and no legal conclusion."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from legal_ner_core.casework.amounts import Amount, plain
from legal_ner_core.casework.offences import Offence
from legal_ner_core.casework.review import Case
from legal_ner_core.casework.roles import set_apart
from legal_ner_core.casework.sheets import offence_sheet, workbook_sheets
from legal_ner_core.casework.table import Table, table_of
from legal_ner_core.cli.inputs import Inputs, add_files, recognize
from legal_ner_core.cli.shared import add_device, add_exact
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.recognizer import Recognizer

_KEYS = {
    "place": "places",
    "suspect": "suspects",
    "victim": "victims",
    "stolen_item": "items",
    "tool": "tools",
    "item_value": "values",
    "stolen_money": "cash",
    "proceeds": "proceeds",
}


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
    documents = list(inputs)
    if not documents:
        return 1
    recognizer = Recognizer.load(options.model, device=options.device, exact=options.exact)
    if "stolen_item" not in recognizer.labels:
        raise LegalNerError(f"{recognizer.name} is not a theft model. Give another --model.")
    documents = list(recognize(recognizer, documents))
    if not recognizer.settles_roles:
        documents = [replace(d, entities=set_apart(d.text, d.entities)[0]) for d in documents]
    if output:
        cases = [
            Case(name=d.id, text=d.text, domain="theft", entities=d.entities) for d in documents
        ]
        if output.suffix.lower() == ".csv":
            write_bytes(output, exports.to_csv(offence_sheet(cases, "en")))
        else:
            write_bytes(output, exports.to_workbook(workbook_sheets(cases, "en")))
    else:
        records = [{"id": d.id, **_record(table_of(d.text, d.entities))} for d in documents]
        lines = "\n".join(map(_as_text, records))
        sys.stdout.buffer.write(exports.to_jsonl(records) if options.json else lines.encode())
    return inputs.exit_status


def _record(table: Table) -> dict[str, Any]:
    text = table.reading.typed
    return {
        "rows": [_row(text, row) for row in table.rows],
        "thefts": table.thefts,
        "total": plain(table.total.value),
        "approximate": table.total.approximate,
        "unvalued_thefts": len(table.unvalued),
        "stated_total": table.stated and plain(table.stated.value),
        "by_suspect": {name: plain(each.value) for name, each in table.by_suspect().items()},
        "doubts": list(dict.fromkeys(doubt.reason.english for doubt in table.doubts())),
    }


def _row(text: str, row: Offence) -> dict[str, Any]:
    when = row.when
    return {
        "start": row.span[0],
        "end": row.span[1],
        "date": when.date.isoformat() if when and when.date else None,
        "date_as_known": str(when or "") or None,
        "date_inferred": bool(when and when.inferred),
        "attempted": row.outcome == "attempted",
        "times": row.times,
        **{_KEYS[k]: [text[slice(*w.span)] for w in words] for k, words in row.words.items()},
        **{_KEYS[k]: [_amount(text, a) for a in amounts] for k, amounts in row.sums.items()},
        "total": plain(row.worth.value),
    }


def _amount(text: str, amount: Amount) -> dict[str, Any]:
    return {
        "text": text[slice(*amount.span)],
        "value": plain(amount.value),
        "approximate": amount.approximate,
        "currency": amount.currency or "人民币",
    }


def _as_text(record: dict[str, Any]) -> str:
    lines = [record["id"]]
    for number, row in enumerate(record["rows"], 1):
        date = (row["date_as_known"] or "no date") + " (inferred)" * row["date_inferred"]
        times = f", {row['times']} times" * (row["times"] > 1)
        lines.append(f"{number}. {date}, {'attempted' if row['attempted'] else 'completed'}{times}")
        for key in _KEYS.values():
            if cells := [each if isinstance(each, str) else each["text"] for each in row[key]]:
                lines.append(f"   {key + ':':<10}{'、'.join(cells)}")
    lines.append(f"Completed, in yuan: {record['total']}{' (approximate)' * record['approximate']}")
    if count := record["unvalued_thefts"]:
        lines.append(f"Thefts whose goods have no value in the text: {count}")
    lines.append(f"Stated total: {record['stated_total'] or 'none'}")
    return "\n".join([*lines, *(f"Check: {doubt}" for doubt in record["doubts"]), ""])
