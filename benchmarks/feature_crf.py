"""Train the feature CRF baseline for each domain, and enter it on that domain's bundled tracks.

pip install '.[baselines]' && python benchmarks/feature_crf.py [DOMAIN ...]
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pycrfsuite

from legal_ner_core.document import Document, Entity
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.tracks import all_tracks
from legal_ner_core.models.inference import find_entities
from legal_ner_core.text.tags import from_tags, to_tags
from legal_ner_core.training.examples import examples
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.splits import SPLIT_OF_DOMAIN, load_split
from legal_ner_core.training.substitution import varied

REACH = 3
LONGEST_GRAM = 3
LBFGS = {"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True}


def features(sentence: str) -> list[list[str]]:
    """For each character, every short n-gram within reach of it, with the n-gram's offset."""
    padded = f"{'^' * REACH}{sentence}{'$' * REACH}"
    return [
        [
            f"{offset} {padded[at + offset : at + offset + size]}"
            for size in range(1, LONGEST_GRAM + 1)
            for offset in range(-REACH, REACH + 2 - size)
        ]
        for at in range(REACH, REACH + len(sentence))
    ]


class FeatureCrf:
    def __init__(self, train: Iterable[Document]) -> None:
        """It sees each sentence once, with the other models' share of substituted names."""
        schedule = load_recipe("ddate").training
        random = Random(schedule.seed)
        trainer = pycrfsuite.Trainer(params=LBFGS, verbose=False)
        for example in varied(list(examples(train)), schedule.substitution, random):
            trainer.append(features(example.text), to_tags(example.entities, len(example.text)))
        self._tagger = pycrfsuite.Tagger()
        with TemporaryDirectory() as folder:
            file = str(Path(folder, "model.crfsuite"))
            trainer.train(file)
            self._tagger.open(file)

    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        return [from_tags(self._tagger.tag(features(sentence)))[0] for sentence in sentences]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="*", default=list(SPLIT_OF_DOMAIN))
    for domain in parser.parse_args().domains:
        model = FeatureCrf(load_split(SPLIT_OF_DOMAIN[domain]).train)
        for track in all_tracks().values():
            if track.is_bundled and track.manifest.domain == domain:
                texts = [document.text for document in track.gold.documents]
                built_in.enter(track, "feature-crf", find_entities(model, texts))


if __name__ == "__main__":
    main()
