"""Train the baselines that come from other libraries, and enter them on the bundled tracks.

pip install '.[baselines]' && python benchmarks/baselines.py feature-crf|spacy [DOMAIN ...]
"""

import argparse
from importlib import import_module
from pathlib import Path

from legal_ner_core import paths
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.tracks import all_tracks
from legal_ner_core.models.inference import SentenceTagger, find_entities
from legal_ner_core.training.splits import SPLIT_OF_DOMAIN, load_split

# Each has `train` and `load`, and is imported only when used, so that its start-up is its own.
MODULES = {"feature-crf": "feature_crf", "spacy": "spacy_ner"}


def model_file(system: str, domain: str) -> Path:
    return paths.cache_folder() / "baselines" / f"{system}-{domain}"


def train(system: str, domain: str) -> None:
    split = load_split(SPLIT_OF_DOMAIN[domain])
    write_bytes(model_file(system, domain), import_module(MODULES[system]).train(split))


def load(system: str, domain: str) -> SentenceTagger:
    return import_module(MODULES[system]).load(model_file(system, domain))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=MODULES)
    parser.add_argument("domains", nargs="*", default=["theft"])
    options = parser.parse_args()
    for domain in options.domains:
        train(options.system, domain)
        model = load(options.system, domain)
        for track in all_tracks().values():
            if track.is_bundled and track.manifest.domain == domain:
                texts = [document.text for document in track.gold.documents]
                built_in.enter(track, options.system, find_entities(model, texts))


if __name__ == "__main__":
    main()
