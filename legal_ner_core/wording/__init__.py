"""Everything that the product says in two languages. The phrases are the TOML files beside this."""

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
