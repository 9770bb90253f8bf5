"""The spaCy baseline: its default `ner` pipeline for a CPU, on single characters."""

import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import spacy
from spacy.training import Example

from legal_ner_core.document import Entity
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.models.inference import find_entities
from legal_ner_core.training.examples import examples
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.splits import Split
from legal_ner_core.training.substitution import varied

EPOCHS = 12
BATCH_SENTENCES = 16
DROPOUT = 0.1


class SpacyNer:
    def __init__(self) -> None:
        self.pipeline = spacy.blank("zh")
        self.pipeline.add_pipe("ner")

    def example(self, text: str, entities: Sequence[Entity]) -> Example:
        labels = {"entities": [entity.key for entity in entities]}
        return Example.from_dict(self.pipeline.make_doc(text), labels)

    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        return [
            [Entity(span.start_char, span.end_char, span.label_) for span in read.ents]
            for read in self.pipeline.pipe(sentences)
        ]


def train(split: Split) -> bytes:
    """With the other models' share of substituted names, and the best epoch on dev."""
    schedule = load_recipe("ddate").training
    random = Random(schedule.seed)
    spacy.util.fix_random_seed(schedule.seed)
    model, labelled = SpacyNer(), list(examples(split.train))
    optimizer = model.pipeline.initialize(
        lambda: [model.example(x.text, x.entities) for x in labelled]
    )
    by_f1 = {}
    for epoch in range(EPOCHS):
        fresh = varied(labelled, schedule.substitution, random)
        random.shuffle(fresh)
        for batch in spacy.util.minibatch(fresh, BATCH_SENTENCES):
            given = [model.example(x.text, x.entities) for x in batch]
            model.pipeline.update(given, drop=DROPOUT, sgd=optimizer)
        f1 = evaluate(split.dev, find_entities(model, [d.text for d in split.dev])).flat.micro.f1
        print(f"Epoch {epoch + 1}: flat F1 on dev {f1:.2f}", file=sys.stderr)
        by_f1[f1] = model.pipeline.to_bytes()
    return by_f1[max(by_f1)]


def load(file: Path) -> SpacyNer:
    model = SpacyNer()
    model.pipeline.from_bytes(file.read_bytes())
    return model
