"""The visitor's place in the text: a sentence, a character in it, and the stretch on show."""

from bisect import bisect_right
from collections.abc import Collection
from itertools import groupby

import numpy as np
import streamlit as st

from legal_ner_core.explanation import Explanation
from legal_ner_core.text.reading import Span
from legal_ner_core.text.sentences import Window, sentence_spans, windows
from legal_ner_core.web import choice
from legal_ner_core.web.inspection.chart import IMAGE_FORMATS
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.wording import say

LEGIBLE_CHARACTERS = 80


def numbered_windows(text: str) -> dict[str, Window]:
    """By the sentence's number on the compare page; the windows of a long one are 3.1, 3.2…"""
    starts = [start for start, _ in sentence_spans(text)]
    numbered: dict[str, Window] = {}
    for number, group in groupby(windows(text), lambda w: bisect_right(starts, _span(w)[0])):
        parts = list(group)
        numbered |= {
            f"{number}.{part}" if len(parts) > 1 else str(number): window
            for part, window in enumerate(parts, 1)
        }
    return numbered


def choose_sentence(
    text: str, clicked_at: int | None, passed_over: Collection[int]
) -> tuple[int, Span]:
    """Its number and span. A long sentence is offered in the windows that the models read."""
    cut = numbered_windows(text)
    if clicked_at is not None:
        cores = {n: w.content.source_span(w.core.start, w.core.stop) for n, w in cut.items()}
        choice.keep("sentence", next((n for n in cut if clicked_at < cores[n][1]), None))
    titles = {number: f"[{number}] {text[slice(*_span(w))]}" for number, w in cut.items()}
    usual = next((number for number in cut if _sentence(number) not in passed_over), None)
    number = choice.menu("sentence", say("sentence"), [*cut], titles.__getitem__, usual, "stretch")
    if st.session_state.get("looked_at", titles[number]) != titles[number]:
        choice.forget("character")
        choice.forget("stretch")
    st.session_state["looked_at"] = titles[number]
    if clicked_at is not None:
        choice.keep("character", bisect_right(cut[number].content.offsets, clicked_at))
    return _sentence(number), _span(cut[number])


def choose_stretch(model: str, explanation: Explanation) -> Stretch:
    """Both choices count the characters that were read, from 1."""
    sentence, read = explanation.sentence, np.flatnonzero(explanation.read).tolist()
    slots = range(1, len(read) + 1)
    if not choice.among("character", slots):  # Held, so that it stays when the model changes.
        first_entity = min((entity.start for entity in explanation.entities), default=read[0])
        st.session_state["character"] = bisect_right(read, first_entity)

    def title(slot: int) -> str:
        return f"[{slot}] {sentence[read[slot - 1] :][:10]}"

    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        chosen = choice.menu("character", say("character"), slots, title, width=280)
        ends = choice.ends("stretch", len(read))
        has_moved = st.session_state.get("stretched_for", chosen) != chosen
        if not ends or (has_moved and not ends[0] <= chosen <= ends[1]):
            ends = st.session_state["stretch"] = _slots_around(chosen, len(read))
        st.session_state["stretched_for"] = chosen
        if len(read) > 1:
            choice.slider("stretch", say("characters_shown"), len(read), ends)
        choice.buttons("image_format", say("image_format"), IMAGE_FORMATS)
    return Stretch(model, explanation, read[ends[0] - 1 : ends[1]], read[chosen - 1])


def _sentence(number: str) -> int:
    return int(number.partition(".")[0])


def _span(window: Window) -> Span:
    return window.content.source_span(0, len(window.content.text))


def _slots_around(slot: int, count: int) -> tuple[int, int]:
    first = max(1, min(slot - LEGIBLE_CHARACTERS // 4, count + 1 - LEGIBLE_CHARACTERS))
    return first, min(first + LEGIBLE_CHARACTERS - 1, count)
