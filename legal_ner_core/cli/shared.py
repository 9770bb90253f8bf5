"""What several subcommands have in common."""

import argparse
import sys
from collections.abc import Iterable

from tqdm import tqdm

from legal_ner_core.errors import Fault
from legal_ner_core.formats.filed import Failure
from legal_ner_core.wording import system_language

language = system_language


def say(key: str, /, **values: object) -> str:
    return Fault.saying(key, **values).spoken(language())


def complain(error: Exception, about: str | Fault | None = None) -> None:
    tqdm.write(f"legal-ner: {Failure(error, about).fault().spoken(language())}", sys.stderr)


def tell(notes: Iterable[Fault]) -> None:
    for note in notes:
        print(note.spoken(language()), file=sys.stderr)


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", help=say("help_device"))


def add_exact(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--exact", action="store_true", help=say("help_exact"))
