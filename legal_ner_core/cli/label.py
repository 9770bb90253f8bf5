"""Make weak training labels by patterns and your word lists, or by a model."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from legal_ner_core.cli.shared import say
from legal_ner_core.document import Document
from legal_ner_core.domains import DOMAINS
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.exports import span_record, to_jsonl
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.training.weak.labelling import weak_labels
from legal_ner_core.training.weak.rules import Rules
from legal_ner_core.training.weak.teaching import distinct_sentences, taught
from legal_ner_core.training.word_lists import read_word_lists


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=say("help_files"))
    add("--column", metavar="NAME", help=say("help_column"))
    add("--domain", required=True, choices=["theft", "ruling", "food"])
    add("--teacher", metavar="MODEL", help="label with this model instead of the rules")
    add("--output", required=True, type=Path, metavar="PATH", help="a new file, for train --weak")
    add(
        "--words",
        nargs=2,
        action="append",
        default=[],
        metavar=("LABEL", "FILE"),
        help="a list of that label's words, one to a line",
    )
    add("--sentences", type=int, metavar="N", help="keep a seeded sample of this many")


def run(options: argparse.Namespace) -> None:
    if options.output.is_file():
        raise LegalNerError(f"{options.output} exists. Give another --output, or delete it.")
    if options.sentences is not None and options.sentences < 1:
        raise LegalNerError("--sentences must be 1 or more.")
    label = _by_rules if options.teacher is None else _by_teacher
    labelled = label(options)
    write_bytes(options.output, to_jsonl(map(span_record, labelled)))
    print(f"Sentences written to {options.output}: {len(labelled):,}", file=sys.stderr)


def _by_rules(options: argparse.Namespace) -> list[Document]:
    if options.domain == "theft":
        raise LegalNerError("There are no rules for theft. Name a model: --teacher casener.")
    rules = Rules(options.domain, read_word_lists(options.words, DOMAINS[options.domain]))
    if not (labelled := weak_labels(_documents(options.files, options.column), rules)):
        raise LegalNerError(f"The rules find nothing of the domain {options.domain} in this text.")
    return _sample(labelled, options.sentences)


def _by_teacher(options: argparse.Namespace) -> list[Document]:
    if options.words:
        raise LegalNerError("Word lists are for the rules. Give --words or --teacher, not both.")
    if not (texts := distinct_sentences(_documents(options.files, options.column))):
        raise LegalNerError("This text has no Chinese sentence to label.")
    teacher = Recognizer.load(options.teacher, options.domain)
    return list(taught(_sample(texts, options.sentences), teacher))


def _documents(files: Sequence[Path], column: str | None) -> list[Document]:
    documents = [d for file in dict.fromkeys(files) for d in read_texts(file, "train", column)]
    if len({document.id for document in documents}) < len(documents):
        raise LegalNerError("Two of these files use the same id. Give each document its own.")
    return documents


def _sample(sentences: list[Document], most: int | None) -> list[Document]:
    return Random(1).sample(sentences, most) if most and most < len(sentences) else sentences
