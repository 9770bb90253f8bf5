"""Choose a sentence, a model and a subject, and show what the model computed."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import streamlit as st

from legal_ner_core import limits
from legal_ner_core.document import Entity, in_reading_order
from legal_ner_core.explanation import Explanation
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.titles import model_title
from legal_ner_core.text.checks import check_readable
from legal_ner_core.web import choice, domain, facts, frame, loading, readings
from legal_ner_core.web.comparison import Result
from legal_ner_core.web.examples import examples_of
from legal_ner_core.web.inspection import attention, breaks, lexicon, pointer, roles, spans, tags
from legal_ner_core.web.inspection.place import choose_sentence, choose_stretch
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.wording import label_title, say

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
            text = next(iter(examples_of(domain.chosen()).values()), "")
            st.caption(say("showing_example" if text else "no_example"))
        if not text:
            return
        limits.SIDE_BY_SIDE.check(text)
        check_readable(text)
        domain.point_out_mismatch(text)
        beyond_facts = facts.other_sentences(text)
        sentence, (start, end) = choose_sentence(text, _take_click(), beyond_facts)
        with st.container(horizontal=True):
            model = choice.buttons("model", say("model"), loading.model_names(), _title)
            subjects_place = st.container(width="content")
        if sentence in beyond_facts and facts.knows_only_facts(model, domain.chosen()):
            st.warning(say("beyond_facts", models=_title(model)))
        explanation = _explain(model, text[start:end])
        subjects = [name for name in _SUBJECTS if getattr(explanation, name) is not None]
        if explanation.spans:
            subjects.remove("tag_probabilities")  # That view is of a CRF.
        if (recognizer := loading.recognizer(model)).settles_roles:
            subjects.insert(1, "roles")
        with subjects_place:
            subject = choice.buttons(
                "view", say("subject"), subjects, lambda s: say(f"subject_{s}")
            )
        if subject == "roles":
            roles.show(recognizer, text, range(start, end))
            return
        compared = readings.outcomes(text).get(model)
        if isinstance(compared, Result) and sentence not in compared.left_out:
            explanation = _as_compared(explanation, compared.entities, start)
        _SUBJECTS[subject](choose_stretch(model, explanation))


def _take_click() -> int | None:
    """The start of the entity that led here, to which the compare page then returns."""
    if not (clicked := st.session_state.pop("clicked", None)):
        return None
    st.session_state["left_at"] = clicked["model"], clicked["start"]
    return clicked["start"]


def _title(model: str) -> str:
    return markdown_text(model_title(model))


def _explain(model: str, sentence: str) -> Explanation:
    """Kept for this visitor until the model or the sentence changes."""
    asked = (domain.chosen(), model, sentence)
    if st.session_state.get("explained") != asked:
        with st.spinner(say("loading", model=_title(model))):
            recognizer = loading.recognizer(model)
        with st.spinner(say("reading", model=_title(model))):
            explanation = recognizer.explain(sentence)
            st.session_state.update(explanation=explanation, explained=asked)
    return st.session_state["explanation"]


def _as_compared(explanation: Explanation, entities: Iterable[Entity], start: int) -> Explanation:
    """The figures mark what the compare page marked. Where this pass differs, that is said."""
    moved = (replace(e, start=e.start - start, end=e.end - start) for e in entities)
    compared = [e for e in moved if e.start >= 0 and e.end <= len(explanation.sentence)]

    def only_in(these: list[Entity], those: list[Entity]) -> str:
        keys = {entity.key for entity in those}
        extra = (e for e in in_reading_order(these) if e.key not in keys)
        return markdown_text(", ".join(f"{e.text} ({label_title(e.label)})" for e in extra))

    there, here = only_in(compared, explanation.entities), only_in(explanation.entities, compared)
    if there or here:
        st.info(say("passes_differ", there=there or say("no_spans"), here=here or say("no_spans")))
    return replace(explanation, entities=compared)
