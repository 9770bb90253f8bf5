"""Choose a sentence, a model and a subject, and show what the model computed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex

import numpy as np
import streamlit as st

from legal_ner_core import limits
from legal_ner_core.explanation import Explanation
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.titles import model_title
from legal_ner_core.text.checks import check_readable
from legal_ner_core.text.sentences import windows
from legal_ner_core.web import domain, frame, loading
from legal_ner_core.web.choice import lasting_choice
from legal_ner_core.web.examples import examples_of
from legal_ner_core.web.inspection import attention, breaks, lexicon, pointer, roles, spans, tags
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.wording import say

LEGIBLE_CHARACTERS = 80

# Each subject is named after the field of `Explanation` that a model needs to have for it.
_SUBJECTS: dict[str, Callable[[Stretch], None]] = {
    "spans": spans.show,
    "pointer": pointer.show,
    "lexicon": lexicon.show,
    "break_depths": breaks.show,
    "head_attention": attention.show_above_bilstm,
    "relative_attention": attention.show_relative,
    "encoder_attention": attention.show_encoder,
    "tag_probabilities": tags.show,
}


def show() -> None:
    with frame.page("inside"):
        text = frame.case_text(height=68)
        if not text:
            text = next(iter(examples_of(domain.chosen()).values()))
            st.caption(say("showing_example"))
        limits.SIDE_BY_SIDE.check(text)
        check_readable(text)
        domain.point_out_mismatch(text)
        clicked_at = st.session_state.pop("clicked_offset", None)
        start, end = _choose_sentence(text, clicked_at)
        with st.container(horizontal=True):
            model = _choose_model()
            subjects_place = st.container(width="content")
        explanation = _explain(model, text[start:end])
        subjects = [name for name in _SUBJECTS if getattr(explanation, name) is not None]
        if explanation.spans:
            subjects.remove("tag_probabilities")  # That view is of a CRF.
        if (recognizer := loading.recognizer(model)).settles_roles:
            subjects.insert(1, "roles")
        subject = subjects_place.segmented_control(
            say("subject"),
            subjects,
            default=subjects[0],
            required=True,
            format_func=lambda name: say(f"subject_{name}"),
            key=f"subject_among_{'_'.join(subjects)}",
        )
        if subject == "roles":
            roles.show(recognizer, text, range(start, end))
            return
        stretch = _choose_stretch(explanation, None if clicked_at is None else clicked_at - start)
        _SUBJECTS[subject](stretch)


def _choose_sentence(text: str, clicked_at: int | None) -> tuple[int, int]:
    """A long sentence is offered in the windows in which the models read it."""
    cut = list(windows(text))
    bounds = [window.content.source_span(0, len(window.content.text)) for window in cut]
    # The titles are the options: were these numbers, a new text would keep the old one's title.
    titled = {f"[{number}] {text[slice(*span)]}": span for number, span in enumerate(bounds, 1)}
    if clicked_at is not None:
        cores = (w.content.source_span(w.core.start, w.core.stop) for w in cut)
        st.session_state["sentence"] = next(
            title for title, core in zip(titled, cores, strict=True) if clicked_at < core[1]
        )
    return titled[st.selectbox(say("sentence"), list(titled), key="sentence")]


def _choose_model() -> str:
    def title(name: str) -> str:
        return markdown_text(model_title(name))

    return lasting_choice(say("model"), loading.model_names(), title, "inspected_model")


def _explain(model: str, sentence: str) -> Explanation:
    """Kept for this visitor until the model or the sentence changes."""
    asked = (domain.chosen(), model, sentence)
    if st.session_state.get("explained") != asked:
        title = markdown_text(model_title(model))
        with st.spinner(say("loading", model=title)):
            recognizer = loading.recognizer(model)
        with st.spinner(say("reading", model=title)):
            explanation = recognizer.explain(sentence)
            st.session_state.update(explanation=explanation, explained=asked)
    return st.session_state["explanation"]


@dataclass
class _Focus:
    """Where a sentence's widgets start. New keys make new widgets: under the old ones, a browser
    may still send the value that it held for the sentence before."""

    sentence: str
    opened_at: int  # Like `centred_at`, counted among the characters read.
    centred_at: int
    character_key: str = field(default_factory=token_hex)
    slots_key: str = field(default_factory=token_hex)


def _choose_stretch(explanation: Explanation, clicked_at: int | None) -> Stretch:
    sentence, read = explanation.sentence, np.flatnonzero(explanation.read).tolist()
    focus = st.session_state.get("focus")
    if clicked_at is not None or focus is None or focus.sentence != sentence:
        firsts = [clicked_at, *(entity.start for entity in explanation.entities), read[0]]
        slot = next(read.index(offset) for offset in firsts if offset in read)
        focus = st.session_state["focus"] = _Focus(sentence, slot, slot)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        chosen = st.selectbox(
            say("character"),
            range(len(read)),
            index=focus.opened_at,
            format_func=lambda slot: f"[{slot + 1}] {sentence[read[slot] : read[slot] + 10]}",
            key=focus.character_key,
            on_change=_bring_into_view,
            args=(focus,),
            width=280,
            persist_state="session",
        )
        first, last = around = _slots_around(focus.centred_at, len(read))
        if len(read) > 1:
            title = say("characters_shown")
            first, last = st.slider(
                title, 1, len(read), around, key=focus.slots_key, persist_state="session"
            )
        st.segmented_control(
            say("image_format"),
            ["SVG", "PNG"],
            default="SVG",
            required=True,
            key="image_format",
            persist_state="session",
        )
    return Stretch(explanation, read[first - 1 : last], read[chosen])


def _bring_into_view(focus: _Focus) -> None:
    slot = st.session_state[focus.character_key]
    first, last = st.session_state.get(focus.slots_key, (0, 0))
    if not first <= slot + 1 <= last:
        focus.centred_at, focus.slots_key = slot, token_hex()


def _slots_around(slot: int, count: int) -> tuple[int, int]:
    """A legible stretch that holds `slot`, counted from 1 as the slider shows it."""
    first = max(0, min(slot - LEGIBLE_CHARACTERS // 4, count - LEGIBLE_CHARACTERS))
    return first + 1, min(first + LEGIBLE_CHARACTERS, count)
