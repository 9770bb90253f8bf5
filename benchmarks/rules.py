"""Enter the weak labeller's rules, alone, on the ruling and food tracks.

python benchmarks/rules.py
"""

from legal_ner_core import paths
from legal_ner_core.formats.files import read_text
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.inference import find_entities
from legal_ner_core.training.weak.rules import Rules

# By domain and label, a file in the data folder's gazetteers/.
WORD_LISTS = {
    "ruling": {"judicial_body": "courts.txt", "charge": "charges.txt"},
    "food": {
        "organization": "courts.txt",
        "charge": "charges.txt",
        "statute": "law-names.txt",
        "food": "thuocl-food.txt",
        "ingredient": "additives.txt",
    },
}


def main() -> None:
    folder = paths.data_folder() / "gazetteers"
    for domain, files in WORD_LISTS.items():
        lists = {label: read_text(folder / file).splitlines() for label, file in files.items()}
        rules = Rules(domain, lists)
        for part in ("dev", "test", "fiction"):
            track = track_named(f"{domain}-{part}")
            texts = [document.text for document in track.gold.documents]
            built_in.enter(track, "rules", find_entities(rules, texts))


if __name__ == "__main__":
    main()
