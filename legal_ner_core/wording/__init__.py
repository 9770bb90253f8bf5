"""Everything that the product says in two languages. The phrases are the TOML files beside this."""

import locale
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh"]


@cache
def phrases() -> dict[str, dict[Language, str]]:
    """Read as one file, so that a key given twice is an error."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text("utf-8") for file in files))


def phrase(key: str, language: Language, /, **values: object) -> str:
    return phrases()[key][language].format(**values)


def system_language() -> Language:
    """That of the commands: the system's, unless LEGAL_NER_LANGUAGE gives another."""
    settings = ("LEGAL_NER_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    # Windows sets no variable, and names its locale like "Chinese (Simplified)_China".
    name = next(filter(None, map(os.environ.get, settings)), None) or locale.setlocale(
        locale.LC_CTYPE
    )
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
