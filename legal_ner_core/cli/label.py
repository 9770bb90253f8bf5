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
from legal_ner_core.training.splits import SPLIT_OF_DOMAIN
from legal_ner_core.training.weak.labelling import weak_labels
from legal_ner_core.training.weak.rules import Rules
from legal_ner_core.training.weak.teaching import distinct_sentences, taught
from legal_ner_core.training.word_lists import read_word_lists

_WITH_RULES = ("ruling", "food")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=say("help_files"))
    add("--column", metavar="NAME", help=say("help_column"))
    add("--domain", required=True, choices=SPLIT_OF_DOMAIN)
    add("--teacher", metavar="MODEL", help=say("help_teacher"))
    add("--output", required=True, type=Path, metavar="PATH", help=say("help_label_output"))
    add(
        "--words",
        nargs=2,
        action="append",
        default=[],
        metavar=("LABEL", "FILE"),
        help=say("help_words"),
    )
    add("--sentences", type=int, metavar="N", help=say("help_sentences"))


def run(options: argparse.Namespace) -> None:
    if options.output.is_file():
        raise LegalNerError.saying("weak_output_exists", file=options.output)
    if options.sentences is not None and options.sentences < 1:
        raise LegalNerError.saying("cli_at_least_one", flag="--sentences")
    label = _by_rules if options.teacher is None else _by_teacher
    labelled = label(options)
    write_bytes(options.output, to_jsonl(map(span_record, labelled)))
    print(say("weak_written", file=options.output, count=len(labelled)), file=sys.stderr)


def _by_rules(options: argparse.Namespace) -> list[Document]:
    if options.domain not in _WITH_RULES:
        raise LegalNerError.saying("weak_no_rules", domain=options.domain)
    rules = Rules(options.domain, read_word_lists(options.words, DOMAINS[options.domain]))
    if not (labelled := weak_labels(_documents(options.files, options.column), rules)):
        raise LegalNerError.saying("weak_nothing_found", domain=options.domain)
    return _sample(labelled, options.sentences)


def _by_teacher(options: argparse.Namespace) -> list[Document]:
    if options.words:
        raise LegalNerError.saying("weak_words_or_teacher")
    if not (texts := distinct_sentences(_documents(options.files, options.column))):
        raise LegalNerError.saying("weak_no_sentence")
    teacher = Recognizer.load(options.teacher, options.domain)
    return list(taught(_sample(texts, options.sentences), teacher))


def _documents(files: Sequence[Path], column: str | None) -> list[Document]:
    documents = [d for file in dict.fromkeys(files) for d in read_texts(file, "train", column)]
    if len({document.id for document in documents}) < len(documents):
        raise LegalNerError.saying("weak_same_id")
    return documents


def _sample(sentences: list[Document], most: int | None) -> list[Document]:
    return Random(1).sample(sentences, most) if most and most < len(sentences) else sentences
