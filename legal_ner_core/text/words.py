"""Words in normalised text: one segmentation, and every match of a word list."""

from collections.abc import Sequence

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


def bigrams(text: str) -> list[str]:
    """Each character with the next; the last stands alone."""
    return [text[start : start + 2] for start in range(len(text))]


class WordMatcher:
    """An Aho-Corasick automaton over a fixed word list."""

    def __init__(self, words: Sequence[str], most_per_character: int) -> None:
        self._most = most_per_character
        self._automaton = ahocorasick.Automaton()
        for word in words:
            self._automaton.add_word(word, word)
        self._automaton.make_automaton()

    def covering(self, text: str) -> list[list[str]]:
        """For each character the words that cover it, longest first."""
        found: list[list[str]] = [[] for _ in text]
        for last, word in self._automaton.iter(text) if len(self._automaton) else ():
            for position in range(last + 1 - len(word), last + 1):
                found[position].append(word)
        return [sorted(words, key=len, reverse=True)[: self._most] for words in found]
