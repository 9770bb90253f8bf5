"""Refuse an output before any work is done, if writing it would fail or do harm."""

import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path

from legal_ner_core.errors import LegalNerError

# Endings that promise a format. Any other, such as .out, may name a file of any format.
_PROMISING = re.compile(
    r"doc[xm]?|dotx?|wps|rtf|odt|pdf|ofd|html?|mht(ml)?|xml|xls[xmb]?|et|ods|[ct]sv|parquet"
    r"|pptx?|zip|rar|7z|gz|png|jpe?g|tiff?|sqlite|db"
)


def check_writable(path: Path) -> None:
    if not path.is_file():
        return
    if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise LegalNerError.saying("output_read_only", name=path)
    try:
        path.open("r+b").close()
    except PermissionError as error:  # On Windows, Excel and Word lock the file that they show.
        raise LegalNerError.saying("output_is_open", name=path) from error


def check_ending(path: Path | None, formats: Sequence[str]) -> None:
    """Refuse a name that promises any other format."""
    ending = path.suffix.lower().removeprefix(".") if path else ""
    if path and ending not in formats and _PROMISING.fullmatch(ending) and not path.is_dir():
        listed = ", ".join(f".{each}" for each in formats)
        raise LegalNerError.saying("output_other_format", name=path, ending=ending, formats=listed)
