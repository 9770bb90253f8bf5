"""Words in normalised text: one segmentation, and every match of a word list."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import ahocorasick
import rjieba

LONGEST_WORD = 6


def segment(text: str) -> list[str]:
    """Words that join up to `text`. Only dictionary words form, so names stay single characters."""
    return [
        word[start : start + LONGEST_WORD]
        for word in rjieba.cut(text, hmm=False)
        for start in range(0, len(word), LONGEST_WORD)
    ]


def word_class(text: str) -> str | None:
    """The dictionary's, if `text` is one word: "nr" is a name, "ns" a place, "v" a verb."""
    return next((tag for word, tag in rjieba.tag(text, hmm=False) if word == text), None)


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether no dictionary word runs across either end of `text[start:end]`."""
    first = max(0, start - LONGEST_WORD)
    words = segment(text[first : end + LONGEST_WORD])
    return {start, end} <= set(accumulate(map(len, words), initial=first))


def bigrams(text: str) -> list[str]:
    """Each character with the next; the last stands alone."""
    return [text[start : start + 2] for start in range(len(text))]


class WordMatcher:
    """An Aho-Corasick automaton over a fixed word list."""

    def __init__(self, words: Sequence[str]) -> None:
        self._automaton = ahocorasick.Automaton()
        for word in words:
            self._automaton.add_word(word, word)
        self._automaton.make_automaton()

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        for last, word in self._automaton.iter(text) if len(self._automaton) else ():
            yield last + 1 - len(word), last + 1

    def covering(self, text: str, most: int) -> list[list[str]]:
        """For each character the words that cover it, longest first."""
        found: list[list[str]] = [[] for _ in text]
        for start, end in self.spans(text):
            for position in range(start, end):
                found[position].append(text[start:end])
        return [sorted(words, key=len, reverse=True)[:most] for words in found]
