"""Train a model. After a kill, the same command resumes."""

import argparse
from pathlib import Path

from legal_ner_core.cli import tables
from legal_ner_core.cli.shared import add_device, say, tell
from legal_ner_core.errors import LegalNerError
from legal_ner_core.evaluation.report import Report
from legal_ner_core.evaluation.runs import MeanReport
from legal_ner_core.models.storage.sources import check_own_name, list_own_model
from legal_ner_core.models.titles import MODEL_TITLES
from legal_ner_core.training.material import Material, from_files, from_split
from legal_ner_core.training.recipe import Recipe, load_recipe
from legal_ner_core.training.splits import SPLITS, load_split
from legal_ner_core.training.start import Start
from legal_ner_core.training.word_lists import read_word_lists


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True).add_argument
    either("--model", help=say("help_architecture", models=", ".join(MODEL_TITLES)))
    either("--from", dest="start", metavar="MODEL", help=say("help_from"))
    add = parser.add_argument
    add("--domain", help=say("help_from_domain"))
    add("--output", required=True, type=Path, metavar="DIR", help=say("help_checkpoint"))
    add("--name", help=say("help_own_name"))
    add("--train", type=Path, metavar="FILE", help=say("help_labelled_file"))
    add("--dev", type=Path, metavar="FILE", help=say("help_dev"))
    add("--track", choices=SPLITS, help=say("help_split"))
    for flag in ("weak", "corpus"):
        about = say(f"help_{flag}")
        add(
            f"--{flag}",
            type=Path,
            nargs="+",
            action="extend",
            default=[],
            metavar="FILE",
            help=about,
        )
    pair = ("LABEL", "FILE")
    add("--words", nargs=2, action="append", default=[], metavar=pair, help=say("help_rewording"))
    add("--recipe", help=say("help_recipe"))
    add("--epochs", type=int, help=say("help_instead_of_recipe"))
    add("--seed", type=int, help=say("help_instead_of_recipe"))
    add("--seeds", type=int, metavar="N", help=say("help_seeds"))
    add("--set", action="append", default=[], metavar="KEY=VALUE", help=say("help_set"))
    add_device(parser)


def run(options: argparse.Namespace) -> None:
    _check(options)
    recipe, material = _plan(options)
    tell(material.notes)

    from legal_ner_core.models.devices import choose_device
    from legal_ner_core.training.run import train
    from legal_ner_core.training.seeds import train_seeds

    output, device = options.output, choose_device(options.device)
    if options.seeds:
        reports = train_seeds(recipe, material, output, device, options.seeds)
        print(say("train_saved", folder=output), _seeds_table(reports), sep="\n\n")
    else:
        reports = {output: train(recipe, material, output, device)}
        print(say("train_saved", folder=output), tables.scores(reports[output]), sep="\n\n")
    if options.name:
        best = max(reports, key=lambda folder: reports[folder].flat.micro.f1)
        file = list_own_model(material.domain, options.name, best)
        listed = {"folder": best, "name": options.name, "domain": material.domain, "file": file}
        print(f"\n{say('train_listed', **listed)}")


def _check(options: argparse.Namespace) -> None:
    if bool(options.track) == bool(options.train) or (options.track and options.dev):
        raise LegalNerError.saying("train_needs_data")
    if options.seeds is not None and options.seeds < 1:
        raise LegalNerError.saying("cli_at_least_one", flag="--seeds")
    if options.domain and not options.start:
        raise LegalNerError.saying("train_domain_needs_from")
    if options.corpus and options.start:
        raise LegalNerError.saying("train_from_has_vectors")
    if options.name is not None:
        check_own_name(options.name)


def _plan(options: argparse.Namespace) -> tuple[Recipe, Material]:
    given = {"epochs": options.epochs, "seed": options.seed}
    changes = [*options.set, *(f"training.{k}={v}" for k, v in given.items() if v is not None)]
    if options.start is None:
        recipe = load_recipe(options.model, options.recipe or "cpu", changes)
        material = _material(options)
    else:
        material = _material(options)
        labels = set(material.labels)
        start = Start.find(options.start, options.domain, labels)
        recipe, material = start.recipe(labels, options.recipe, changes), material.with_start(start)
    if options.words:
        if not recipe.training.rewording:
            raise LegalNerError.saying("train_words_unused")
        material = material.with_words(read_word_lists(options.words, material.labels))
    return recipe, material


def _material(options: argparse.Namespace) -> Material:
    if options.track:
        material = from_split(load_split(options.track), options.corpus)
    else:
        material = from_files(options.train, options.dev, options.corpus)
    return material.with_weak(options.weak) if options.weak else material


def _seeds_table(reports: dict[Path, Report]) -> str:
    rows = {folder.name: MeanReport([report]) for folder, report in reports.items()}
    rows[say("train_mean")] = MeanReport(list(reports.values()))
    cells = ([name, r.strict.f1_in_words(), r.flat.f1_in_words()] for name, r in rows.items())
    return tables.aligned([["", "strict F1", "flat F1"], *cells])
