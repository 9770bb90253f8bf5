"""A regular expression with its examples beside it. One test runs every pattern's examples."""

import re
from collections.abc import Mapping, Sequence


class Pattern:
    """It is written for normalised text: simplified, lower case, with full-width punctuation.

    `finds` maps an example to what is found in it: the group named `it`, or else the whole match.
    An example that is only listed is found whole.
    """

    def __init__(
        self, source: str, finds: Mapping[str, str] | Sequence[str], ignores: Sequence[str] = ()
    ) -> None:
        self.finds = dict(finds) if isinstance(finds, Mapping) else {each: each for each in finds}
        self.ignores = ignores
        compiled = re.compile(source)
        self.search, self.match, self.fullmatch = (
            compiled.search,
            compiled.match,
            compiled.fullmatch,
        )
        self.finditer, self.split, self.sub = compiled.finditer, compiled.split, compiled.sub
        self.group: str | int = "it" if "it" in compiled.groupindex else 0
        self._source = source

    def __str__(self) -> str:
        """As a part of a larger pattern, which has an `it` of its own."""
        return f"(?:{self._source.replace('(?P<it>', '(?:')})"


HAN = "[\u3400-\u9fff\U00020000-\U000323af]"
