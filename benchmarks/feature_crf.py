"""The feature CRF baseline, by python-crfsuite."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pycrfsuite

from legal_ner_core.document import Entity
from legal_ner_core.text.tags import from_tags, to_tags
from legal_ner_core.training.examples import examples
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.splits import Split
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
    def __init__(self, file: Path) -> None:
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(file))

    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        return [from_tags(self._tagger.tag(features(sentence)))[0] for sentence in sentences]


def train(split: Split) -> bytes:
    """It sees each sentence once, with the other models' share of substituted names."""
    schedule = load_recipe("ddate").training
    random = Random(schedule.seed)
    trainer = pycrfsuite.Trainer(params=LBFGS, verbose=False)
    for example in varied(list(examples(split.train)), schedule.substitution, random):
        trainer.append(features(example.text), to_tags(example.entities, len(example.text)))
    with TemporaryDirectory() as folder:
        file = Path(folder, "model.crfsuite")
        trainer.train(str(file))
        return file.read_bytes()


load = FeatureCrf
