"""See the loss fall under each `paper` recipe, on CAILIE and with bert-base-chinese.

python benchmarks/paper_recipes.py [MODEL ...] [--steps N] [--sentences N]

A whole run needs a GPU. This one is a single short epoch, with the recipe's own rates, warm-up and
decay, and with smaller batches if `--sentences` says so.
"""

import argparse
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import torch

from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.models.devices import choose_device, training_precision
from legal_ner_core.training.building import build_tagger
from legal_ner_core.training.epochs import Epochs
from legal_ner_core.training.examples import examples
from legal_ner_core.training.loop import Trainer
from legal_ner_core.training.material import from_split
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.splits import load_split

MODELS = ("sbener", "bocner", "bert-bilstm-attention", "ddate")
PARTS = 4


def losses(model: str, steps: int, sentences: int | None) -> list[float]:
    encoder = load_recipe(model).model.get("encoder")
    changes = [f"model.encoder.{key}={encoder[key]!r}" for key in ("name", "revision") if encoder]
    changes += [f"training.batch_sentences={sentences}"] if sentences else []
    recipe, material = load_recipe(model, "paper", changes), from_split(load_split("cailie"))
    device, labelled = choose_device(), list(examples(material.train))
    precision = training_precision(device)
    tagger = build_tagger(recipe, material, labelled, device, precision).train()
    every = Epochs(labelled, recipe.training, material.domain, {}).batches(0)
    batches = Random(1).sample(every, min(steps, len(every)))
    torch.manual_seed(1)
    with TemporaryDirectory() as folder:
        trainer = Trainer(tagger, recipe.training, precision, Path(folder, "state"))
        return [trainer.step(batch, (n + 0.5) / len(batches)) for n, batch in enumerate(batches)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--sentences", type=int)
    options = parser.parse_args()
    rows = []
    for model in options.models:
        each = losses(model, options.steps, options.sentences)
        means = (fmean(part.tolist()) for part in torch.tensor(each).tensor_split(PARTS))
        rows.append([f"`{model}`", str(len(each)), f"{each[0]:.2f}", *(f"{m:.2f}" for m in means)])
    quarters = [f"quarter {number}" for number in range(1, PARTS + 1)]
    print(markdown_table(["model", "steps", "first step", *quarters], rows))


if __name__ == "__main__":
    main()
