"""Cut a document into sentences, and a long sentence into overlapping windows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from legal_ner_core.text.normalize import Normalized, normalize
from legal_ner_core.text.wraps import LINE_BREAKS, lines

WINDOW_LENGTH = 300
WINDOW_MARGIN = 50

_STOPS = "。｡；;﹔！!﹗？?﹖"
_WRAP = rf"(?:[^\S{LINE_BREAKS}]*+[{LINE_BREAKS}]\s*+)?"
_SENTENCE = re.compile(rf"[^{_STOPS}]*+(?:[{_STOPS}]{_WRAP})*+(?:[”’」』）)]{_WRAP})*+")


@dataclass(frozen=True)
class Window:
    """What a model reads at once. It answers for `core`; the margins only give context."""

    content: Normalized
    core: range


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence that has something to read."""
    return [sentence.source_span(0, len(sentence.text)) for sentence in sentences(text)]


def sentences(text: str) -> Iterator[Normalized]:
    for line in lines(text):
        for match in _SENTENCE.finditer(text, *line):
            if (sentence := normalize(text, *match.span())).text:
                yield sentence


def windows(text: str) -> Iterator[Window]:
    """Windows whose cores cover every visible character exactly once."""
    stride = WINDOW_LENGTH - 2 * WINDOW_MARGIN
    for sentence in sentences(text):
        starts = range(0, max(len(sentence.text) - 2 * WINDOW_MARGIN, 1), stride)
        for start in starts:
            content = sentence[start : start + WINDOW_LENGTH]
            core_start = 0 if start == starts[0] else WINDOW_MARGIN
            core_end = len(content.text) - (0 if start == starts[-1] else WINDOW_MARGIN)
            yield Window(content, range(core_start, core_end))
