"""The form in which every model reads text, with a map back to the text as typed."""

import unicodedata
from dataclasses import dataclass
from functools import cache

from opencc import OpenCC

from legal_ner_core.text.wraps import LINE_BREAKS, without_page_numbers

DIGIT_SEPARATOR = "_"  # Keeps "8 2" from reading as 82. BERT has no token for a space.

_TO_SIMPLIFIED = OpenCC("t2s")
# Punctuation takes the width that BERT saw in Chinese text; it has no curly quotes.
# 著 is the traditional spelling of 着, which OpenCC converts only within phrases.
_PREFERRED = str.maketrans(",;:()!?“”„「」‘’『』•・‧著", '，；：（）！？"""""\'\'\'\'···着')
# BERT has no ellipsis or dash either, and takes an unknown mark for part of a rare name.
_PREFERRED |= str.maketrans("…⋯‐–—―", "，，----")
_INVISIBLE_CATEGORIES = {"Zs", "Zl", "Zp", "Cc", "Cf", "Mn", "Me"}


@dataclass(frozen=True)
class Normalized:
    """`text[i]` stands for the character at `offsets[i]` in the source."""

    text: str
    offsets: tuple[int, ...]

    def __getitem__(self, part: slice) -> "Normalized":
        return Normalized(self.text[part], self.offsets[part])

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self.offsets[start], self.offsets[end - 1] + 1


@cache
def fold(character: str) -> str:
    """One character for all its widths, cases and scripts, or "" for an invisible one."""
    category = unicodedata.category(character)
    if category in _INVISIBLE_CATEGORIES:
        return ""
    if category == "Cs":  # Half a surrogate pair, which no library can encode.
        return "\ufffd"
    for step in (_narrow, str.lower, _TO_SIMPLIFIED.convert):
        if len(changed := step(character)) == 1:  # ㎡ must not grow into two characters.
            character = changed
    return character.translate(_PREFERRED)


def _narrow(character: str) -> str:
    return unicodedata.normalize("NFKC", character)


def normalize(source: str, start: int = 0, end: int | None = None) -> Normalized:
    """Fold `source[start:end]`, dropping spaces except for one separator between two digits.

    The span is taken to lie within one line, so a line break in it is a wrap and parts no digits.
    """
    characters: list[str] = []
    offsets: list[int] = []
    for offset, typed in enumerate(without_page_numbers(source[start:end]), start):
        if not (character := fold(typed)):
            continue
        if character.isdecimal() and characters and characters[-1].isdecimal():
            gap = source[offsets[-1] + 1 : offset]
            if any(map(str.isspace, gap)) and set(gap).isdisjoint(LINE_BREAKS):
                characters.append(DIGIT_SEPARATOR)
                offsets.append(offset - 1)
        characters.append(character)
        offsets.append(offset)
    return Normalized("".join(characters), tuple(offsets))
