"""Score predictions against gold."""

import argparse
import json
from pathlib import Path
from typing import Any

from legal_ner_core.cli import tables
from legal_ner_core.cli.shared import say
from legal_ner_core.evaluation.analysis import Analysis, analyse
from legal_ner_core.evaluation.report import Gap, evaluate, gap, measures
from legal_ner_core.formats.alignment import align
from legal_ner_core.formats.reading import read_gold, read_predictions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, formats = parser.add_argument, say("help_labelled_file")
    add("gold", type=Path, metavar="GOLD", help=formats)
    add("predictions", type=Path, metavar="PREDICTIONS", help=formats)
    add("--against", type=Path, metavar="FILE", help=say("help_against"))
    add("--train", type=Path, metavar="FILE", help=say("help_training_data"))
    add("--json", action="store_true", help=say("help_scores_as_json"))


def run(options: argparse.Namespace) -> None:
    gold, predictions = read_gold(options.gold), read_predictions(options.predictions)
    found = align(gold, predictions)
    report = evaluate(gold.documents, found)
    training = read_gold(options.train).documents if options.train else None
    analysis = analyse(gold.documents, found, training)
    gaps = {}
    if options.against:
        other = evaluate(gold.documents, align(gold, read_predictions(options.against)))
        gaps = {"strict": gap(report.strict, other.strict), "flat": gap(report.flat, other.flat)}
    if options.json:
        ill_formed = {"gold": gold.ill_formed_runs, "predictions": predictions.ill_formed_runs}
        result = {"strict": report.strict.to_json(), "flat": report.flat.to_json()}
        result |= {"ill_formed_runs": ill_formed, **_analysis_json(analysis)}
        if gaps:
            result["against"] = {view: _gap_json(each) for view, each in gaps.items()}
        print(json.dumps(result, indent=2))
        return
    sections = [tables.scores(report), tables.analysis(analysis)]
    sections += [tables.verdict(view, each, str(options.against)) for view, each in gaps.items()]
    sections += [
        say("scores_ill_formed", name=file.name, count=file.ill_formed_runs)
        for file in (gold, predictions)
        if file.ill_formed_runs
    ]
    print(*sections, sep="\n\n")


def _analysis_json(analysis: Analysis) -> dict[str, Any]:
    return {
        "errors": analysis.errors,
        "confusion": [
            {"gold": wanted, "predicted": given, "count": number}
            for (wanted, given), number in sorted(analysis.confusion.items(), key=str)
        ],
        "slices": {
            name: {value: measures(counts) for value, counts in slices.items()}
            for name, slices in analysis.slices.items()
        },
    }


def _gap_json(gap: Gap) -> dict[str, Any]:
    return {"f1_gap": gap.f1, "interval": gap.interval, "distinguishable": gap.distinguishable}
