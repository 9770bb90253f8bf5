"""Set CaseNER beside the best flat tagger on what it was made for, for docs/results.md.

python benchmarks/casener.py [--split dev] [MODEL ...]
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence

from legal_ner_core import Entity, Recognizer
from legal_ner_core.document import Document, outermost
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard.results import Predictions
from legal_ner_core.leaderboard.tracks import track_named

BINS = 10

Judged = tuple[float, bool]  # A found entity's score, and whether it is right.


def inner(entities: Sequence[Entity]) -> list[Entity]:
    outer = outermost(entities)
    return [entity for entity in entities if entity not in outer]


def among(these: Predictions, those: Predictions) -> list[bool]:
    pairs = zip(these, those, strict=True)
    return [e.key in {other.key for other in others} for each, others in pairs for e in each]


def percent(hits: Sequence[bool]) -> str:
    return f"{100 * sum(hits) / len(hits):.1f}" if hits else "none found"


def calibration_error(judged: Sequence[Judged]) -> float:
    """The mean gap between score and accuracy, over bins of equal width."""
    gaps = defaultdict[int, float](float)
    for score, is_right in judged:
        gaps[min(int(score * BINS), BINS - 1)] += score - is_right
    return sum(map(abs, gaps.values())) / len(judged)


def in_least_sure_tenth(judged: Sequence[Judged]) -> list[bool]:
    """For each wrong entity. One that was missed has no score, and does not count."""
    ranked = enumerate(sorted(judged, key=lambda each: each[0]))
    return [rank < len(judged) / 10 for rank, (_, is_right) in ranked if not is_right]


def measures(gold: Sequence[Document], found: Predictions) -> dict[str, str]:
    truth = [document.entities for document in gold]
    scores = [entity.score or 0 for each in found for entity in each]
    judged = list(zip(scores, among(found, truth), strict=True))
    by_label = evaluate(gold, found).strict.by_label
    weakest = sorted(by_label, key=lambda label: by_label[label].f1)[:3]
    return {
        "inner entities: precision": percent(among(list(map(inner, found)), truth)),
        "inner entities: recall": percent(among(list(map(inner, truth)), found)),
        "weakest types, strict F1": ", ".join(f"`{x}` {by_label[x].f1:.1f}" for x in weakest),
        "expected calibration error": f"{calibration_error(judged):.3f}",
        "wrong entities that are in the least sure tenth": percent(in_least_sure_tenth(judged)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "models", nargs="*", default=["casener", "casener-shared", "casener-fast", "bocner"]
    )
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    gold = track_named(f"cailie-{options.split}").gold.documents
    columns = [
        measures(gold, Recognizer.load(model, exact=True).extract_many(d.text for d in gold))
        for model in options.models
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print(markdown_table(["measure", *(f"`{model}`" for model in options.models)], rows))


if __name__ == "__main__":
    main()
