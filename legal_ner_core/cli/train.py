"""Train a model. After a kill, the same command resumes."""

import argparse
import sys
from pathlib import Path

from legal_ner_core.cli import tables
from legal_ner_core.cli.shared import add_device
from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.titles import MODEL_TITLES
from legal_ner_core.training.material import Material, from_files, from_split
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.splits import SPLITS, load_split
from legal_ner_core.training.word_lists import read_word_lists


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    models = f"{', '.join(MODEL_TITLES)} or a baseline"
    add("--model", required=True, help=models)
    add("--output", required=True, type=Path, metavar="DIR", help="the checkpoint's folder")
    add("--train", type=Path, metavar="FILE", help="span JSONL, CAIL JSON or two-column tags")
    add("--dev", type=Path, metavar="FILE", help="the same; it chooses the epoch to keep")
    add(
        "--track",
        choices=SPLITS,
        help="use this built-in split instead of --train and --dev",
    )
    add(
        "--weak",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="more training text, weakly labelled, as `legal-ner label` writes it",
    )
    add("--recipe", default="cpu", help="cpu (the default), paper, or a TOML file")
    add(
        "--corpus",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="unlabelled text or .jsonl for the word vectors of a model that has them",
    )
    add(
        "--words",
        nargs=2,
        action="append",
        default=[],
        metavar=("LABEL", "FILE"),
        help="a list of that label's words, one to a line, for a recipe with training.rewording",
    )
    add("--epochs", type=int, help="instead of the recipe's")
    add("--seed", type=int, help="instead of the recipe's")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change any setting of the recipe, such as model.gate=false",
    )
    add_device(parser)


def run(options: argparse.Namespace) -> None:
    given = {"epochs": options.epochs, "seed": options.seed}
    changes = [f"training.{key}={value}" for key, value in given.items() if value is not None]
    recipe = load_recipe(options.model, options.recipe, options.set + changes)
    material = _material(options)
    if options.weak:
        material = material.with_weak(options.weak)
    if options.words:
        if not recipe.training.rewording:
            raise LegalNerError("This recipe uses no --words. Add --set training.rewording=0.4.")
        material = material.with_words(read_word_lists(options.words, material.labels))
    for warning in material.warnings:
        print(f"Warning: {warning}", file=sys.stderr)

    from legal_ner_core.models.devices import choose_device
    from legal_ner_core.training.run import train

    report = train(recipe, material, options.output, choose_device(options.device))
    print(f"Saved to {options.output}. Scores on dev:\n\n{tables.scores(report)}")


def _material(options: argparse.Namespace) -> Material:
    if options.track and not (options.train or options.dev):
        return from_split(load_split(options.track), options.corpus)
    if options.train and options.dev and not options.track:
        return from_files(options.train, options.dev, options.corpus)
    raise LegalNerError("Give either --train and --dev, or --track.")
