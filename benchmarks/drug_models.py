"""Print the table of the drugs tracks for docs/results.md.

python benchmarks/drug_models.py [--write [MODEL ...]]
"""

import argparse

from legal_ner_core import Recognizer, paths
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.training.card import f1_with_interval, write_card

TRACKS = {part: track_named(f"drugs-{part}") for part in ("dev", "test")}


def enter(model: str) -> None:
    recognizer = Recognizer.load(model, "drugs", exact=True)
    for track in TRACKS.values():
        built_in.enter(track, model, built_in.predicted_by(recognizer, track))
    reports = {part: built_in.record_result(track, model).report for part, track in TRACKS.items()}
    write_card(paths.CHECKPOINTS / "drugs" / model, reports)


def row(system: str) -> list[str]:
    dev, test = (built_in.record_result(track, system).report for track in TRACKS.values())
    return [f"drugs: `{system}`", *map(f1_with_interval, (dev.flat, test.flat, test.strict))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", nargs="*", metavar="MODEL", help="first renew cards and rows")
    if (models := parser.parse_args().write) is not None:
        for model in models or named_sources("drugs"):
            enter(model)
    rows = list(map(row, built_in.systems(TRACKS["test"])))
    print(markdown_table(["model", "dev, flat", "test, flat", "test, strict"], rows))


if __name__ == "__main__":
    main()
