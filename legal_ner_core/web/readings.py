"""What each model found in the visitor's text. It stays with that visitor, for every page."""

import time
from collections.abc import Callable, Iterator, Mapping

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard.speeds import speeds_of
from legal_ner_core.leaderboard.tracks import DEFAULT_TRACK, all_tracks
from legal_ner_core.models.titles import model_title
from legal_ner_core.web import domain, facts, frame, loading
from legal_ner_core.web.comparison import Result
from legal_ner_core.web.turns import Turns
from legal_ner_core.web.wording import say

_PEER_CHARACTERS_A_SECOND = 300  # Roughly, on two cores.
_TURNS = Turns()


def outcomes(text: str) -> dict[str, Result | LegalNerError]:
    """Of the models that have read this text."""
    if st.session_state.get("compared") != (asked := (domain.chosen(), text)):
        st.session_state.update(compared=asked, outcomes={})
    return st.session_state["outcomes"]


def read(
    text: str, left_out: Mapping[str, frozenset[int]], announce: Callable[[str], object]
) -> Iterator[str]:
    """Give each model, the quickest first, once its outcome is in. A failure stops no other.

    `left_out` names the models, each with the sentences that it is not to read.
    """
    found, asked_at, speeds = outcomes(text), time.monotonic(), _times_the_peer()
    seconds = {m: len(text) / _PEER_CHARACTERS_A_SECOND / speeds.get(m, 1) for m in left_out}
    for model in sorted(left_out, key=seconds.__getitem__):
        title = markdown_text(model_title(model))
        try:
            announce(say("loading", model=title))
            recognizer = loading.recognizer(model)
            announce(say("waiting_for_turn", model=title))
            with _TURNS.take(seconds[model], asked_at):
                announce(say("reading", model=title))  # Also ends a run that nobody waits for.
                started = time.perf_counter()
                entities = facts.extract(recognizer, text, left_out[model])
                found[model] = Result(entities, time.perf_counter() - started, left_out[model])
        except LegalNerError as error:
            found[model] = error
        except Exception as error:
            frame.log(error)
            found[model] = LegalNerError.saying("model_failed")
        yield model


def _times_the_peer() -> dict[str, float]:
    """A model that was never timed counts as a plain BERT tagger."""
    track = all_tracks().get(DEFAULT_TRACK)
    return speeds_of(track) if track else {}
