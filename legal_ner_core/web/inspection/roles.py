"""Who a sentence's people are, and the mentions in the whole text that settled it."""

from collections.abc import Iterable, Sequence

import streamlit as st

from legal_ner_core.document import Entity
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.judgment.roles import CAST, label_by_title, set_apart, whole_mentions
from legal_ner_core.models.titles import model_title
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.reading import Reading, Span
from legal_ner_core.web.wording import label_title, say

_CHARACTERS_AROUND = 12


def show(recognizer: Recognizer, text: str, sentence: range) -> None:
    found = _by_sentence(recognizer, text)
    alone, settled = _roles(found, sentence), _roles(set_apart(text, found)[0], sentence)
    people = sorted(alone | settled)
    with st.container(border=True, key="view_roles"):
        st.subheader(say("roles"), anchor=False)
        st.caption(say("roles_reading"))
        if not people:
            st.info(say("no_people"))
            return
        columns = {
            say("mentioned"): [text[start:end] for start, end in people],
            say("role_alone"): [_title(alone.get(person)) for person in people],
            say("role_settled"): [_title(settled.get(person)) for person in people],
        }
        st.dataframe(columns)
        _evidence(Reading(text), found, people)


def _evidence(reading: Reading, found: Sequence[Entity], people: Sequence[Span]) -> None:
    names = {reading.part(*person) for person in people}
    titled = [m for m in whole_mentions(reading, found) if m.name in names and label_by_title(m)]
    st.subheader(say("titled_mentions"), anchor=False)
    if not titled:
        st.info(say("no_titles"))
        return
    columns = {
        say("mentioned"): [reading.words(m.span) for m in titled],
        say("titled_mention"): [
            reading.typed[max(0, start - _CHARACTERS_AROUND) : end + _CHARACTERS_AROUND]
            for start, end in (mention.span for mention in titled)
        ],
        say("titled_role"): [_title(label_by_title(mention)) for mention in titled],
    }
    st.dataframe(columns)


def _by_sentence(recognizer: Recognizer, text: str) -> list[Entity]:
    """Kept for this visitor until the model or the text changes."""
    if st.session_state.get("read_whole") != (asked := (recognizer.folder, text)):
        with st.spinner(say("reading", model=markdown_text(model_title(recognizer.name)))):
            (found,) = recognizer.extract_many([text], context=False)
            st.session_state.update(by_sentence=found, read_whole=asked)
    return st.session_state["by_sentence"]


def _roles(entities: Iterable[Entity], sentence: range) -> dict[Span, str]:
    return {(e.start, e.end): e.label for e in entities if e.label in CAST and e.start in sentence}


def _title(role: str | None) -> str:
    return label_title(role) if role in CAST else say("no_role")
