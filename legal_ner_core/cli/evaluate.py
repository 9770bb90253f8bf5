"""Score predictions against gold."""

import argparse
import json
from pathlib import Path
from typing import Any

from legal_ner_core.cli import tables
from legal_ner_core.cli.shared import language, say, tell
from legal_ner_core.evaluation.analysis import Analysis, analyse
from legal_ner_core.evaluation.report import Gap, evaluate, gap, measures
from legal_ner_core.formats.alignment import align
from legal_ner_core.formats.reading import read_gold, read_predictions
from legal_ner_core.formats.strings import count_absent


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
    notes = gold.notes + predictions.notes
    analysis = analyse(gold.documents, found, training)
    gaps = {}
    if options.against:
        rival = read_predictions(options.against)
        other = evaluate(gold.documents, align(gold, rival))
        notes += rival.notes
        gaps = {"strict": gap(report.strict, other.strict), "flat": gap(report.flat, other.flat)}
    if options.json:
        ill_formed = {"gold": gold.ill_formed_runs, "predictions": predictions.ill_formed_runs}
        result: dict[str, Any] = {"strict": report.strict.to_json(), "flat": report.flat.to_json()}
        result |= {"ill_formed_runs": ill_formed, **_analysis_json(analysis)}
        if (absent := count_absent(gold.documents, found)) is not None:
            result["absent_strings"] = absent
        if gaps:
            result["against"] = {view: _gap_json(each) for view, each in gaps.items()}
        tell(notes)
        print(json.dumps(result, indent=2))
        return
    sections = [tables.scores(report), tables.analysis(analysis)]
    sections += [tables.verdict(view, each, str(options.against)) for view, each in gaps.items()]
    sections += [note.spoken(language()) for note in notes]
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
