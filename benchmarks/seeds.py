"""Test a paper's claim with several runs of its model and of each baseline.

python benchmarks/seeds.py FOLDER ddate|sbener [--epochs N] [--seeds 3]

The runs stay in FOLDER, and the same command resumes them.
"""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from claims import finding

from legal_ner_core import Recognizer, cli
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.evaluation.runs import MeanScores
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard.built_in import predicted_by
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.storage.seeds import runs_in
from legal_ner_core.models.titles import model_title


class Study(NamedTuple):
    baselines: tuple[str, ...]
    split: str
    epochs: int
    recipe: str


STUDIES = {
    "ddate": Study(("bilstm-crf", "transformer-crf"), "ruling", 10, "ruling"),
    "sbener": Study(("sbener-no-pointer",), "cailie", 2, "cpu"),
}


def trained(output: Path, seeds: int, *how: str) -> list[Recognizer]:
    with redirect_stdout(sys.stderr):
        if cli.main(["train", *how, f"--output={output}", f"--seeds={seeds}"]):
            sys.exit(1)
    return [Recognizer.load(run, exact=True) for run in runs_in(str(output))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("model", choices=STUDIES)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    study, paper = STUDIES[options.model], options.model
    epochs = options.epochs or study.epochs
    how = (f"--recipe={study.recipe}", f"--track={study.split}", f"--epochs={epochs}")
    runs = {
        model: trained(options.folder / model, options.seeds, f"--model={model}", *how)
        for model in (paper, *study.baselines)
    }
    track = track_named(f"{study.split}-test")
    flat = {
        model: MeanScores(
            [evaluate(track.gold.documents, predicted_by(r, track)).flat for r in own]
        )
        for model, own in runs.items()
    }
    rows = [
        [
            model_title(model),
            ", ".join(f"{run.micro.f1:.1f}" for run in scores.runs),
            scores.f1_in_words(1),
            *(["", ""] if model == paper else finding(flat[paper], scores)[1:]),
        ]
        for model, scores in flat.items()
    ]
    lead = f"{model_title(paper)}'s lead"
    print(markdown_table(["model", "each run", "mean", lead, "verdict"], rows))


if __name__ == "__main__":
    main()
