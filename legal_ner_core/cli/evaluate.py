"""Score predictions against gold."""

import argparse
import json
from pathlib import Path

from legal_ner_core.evaluation.report import Report, Scores, evaluate
from legal_ner_core.evaluation.scores import Counts
from legal_ner_core.formats.alignment import align
from legal_ner_core.formats.reading import read_gold, read_predictions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "span JSONL, CAIL JSON or two-column tags"
    parser.add_argument("gold", type=Path, metavar="GOLD", help=formats)
    parser.add_argument("predictions", type=Path, metavar="PREDICTIONS", help=formats)
    parser.add_argument("--json", action="store_true", help="print unrounded scores as JSON")


def run(options: argparse.Namespace) -> None:
    gold, predictions = read_gold(options.gold), read_predictions(options.predictions)
    report = evaluate(gold.documents, align(gold, predictions))
    if options.json:
        ill_formed = {"gold": gold.ill_formed_runs, "predictions": predictions.ill_formed_runs}
        scores = {"strict": report.strict.to_json(), "flat": report.flat.to_json()}
        print(json.dumps(scores | {"ill_formed_runs": ill_formed}, indent=2))
        return
    print(as_text(report))
    for file in (gold, predictions):
        if file.ill_formed_runs:
            print(f"\n{file.name}: {file.ill_formed_runs} ill-formed tag runs are left out.")


def as_text(report: Report) -> str:
    return f"{_table('strict', report.strict)}\n\n{_table('flat', report.flat)}"


def _table(view: str, scores: Scores) -> str:
    def row(name: str, c: Counts) -> str:
        return f"{name:16}{c.precision:10.2f}{c.recall:10.2f}{c.f1:10.2f}{c.support:10}"

    interval = "   95%: {:.1f} to {:.1f}".format(*scores.interval) if scores.interval else ""
    return "\n".join(
        [
            f"{view:16}{'precision':>10}{'recall':>10}{'F1':>10}{'support':>10}",
            *(row(label, counts) for label, counts in scores.by_label.items()),
            f"{'macro':16}" + "".join(f"{value:10.2f}" for value in scores.macro.values()),
            row("micro", scores.micro) + interval,
        ]
    )
