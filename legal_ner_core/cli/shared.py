"""What several subcommands have in common."""

import argparse
import locale
import os
import sys
from collections.abc import Iterable

from tqdm import tqdm

from legal_ner_core.errors import Fault
from legal_ner_core.formats.filed import Failure
from legal_ner_core.wording import Language


def language() -> Language:
    """The system's, unless LEGAL_NER_LANGUAGE gives another."""
    settings = ("LEGAL_NER_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    # Windows sets no variable, and names its locale like "Chinese (Simplified)_China".
    name = next(filter(None, map(os.environ.get, settings)), None) or locale.setlocale(
        locale.LC_CTYPE
    )
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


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
