"""Set the quick CaseNERs beside CaseNER on the sets that we choose on, for docs/results.md.

python benchmarks/heads.py [--domain NAME] [MODEL ...]

Dev does not show what a model loses on unusual wording, so each domain also has a model-written,
model-labelled dev set in `fiction/`, apart from the leaderboard's fictional tracks.
"""

import argparse
from pathlib import Path

from legal_ner_core import Recognizer
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.training.card import f1_with_interval
from legal_ner_core.training.splits import SPLIT_OF_DOMAIN

MODELS = ["casener", "casener-shared", "casener-fast"]


def row(model: str, domain: str) -> list[str]:
    recognizer = Recognizer.load(model, domain, exact=True)
    track = track_named(f"{SPLIT_OF_DOMAIN[domain]}-dev")
    recorded = built_in.recorded_result(track, model)
    dev = (
        recorded.report
        if recorded
        else evaluate(track.gold.documents, built_in.predicted_by(recognizer, track))
    )
    gold = read_gold(Path(__file__).with_name("fiction") / f"{domain}-dev.jsonl").documents
    fiction = evaluate(gold, recognizer.extract_many(document.text for document in gold))
    return [domain, f"`{model}`", f"{dev.strict.micro.f1:.1f}", f1_with_interval(fiction.strict)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--domain", choices=SPLIT_OF_DOMAIN)
    options = parser.parse_args()
    domains = [options.domain] if options.domain else SPLIT_OF_DOMAIN
    rows = [row(model, domain) for domain in domains for model in options.models]
    print(markdown_table(["domain", "model", "dev", "fictional dev"], rows))


if __name__ == "__main__":
    main()
