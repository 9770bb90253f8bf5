"""Choose a document and what to do with it."""

import streamlit as st

from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.judgment.kinds import GENERAL
from legal_ner_core.models.storage.sources import kinds_of_documents
from legal_ner_core.web import domain, frame, loading
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench import (
    batch,
    checking,
    downloads,
    draft,
    intake,
    models,
    offences,
    record,
)
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import unsaved_guard

_STEPS = {
    "record": record,
    "offences": offences,
    "check": checking,
    "draft": draft,
    "batch": batch,
    "downloads": downloads,
}


def show() -> None:
    with frame.page("workbench"):
        with st.expander(say("add_documents"), expanded=not desk().cases):
            models.show()
            intake.show()
        for failure in desk().failures:
            frame.warn(failure)
        if desk().cases:
            loading.say_if_without_encoder()
            _header()
            _STEPS[_step()].show()
        unsaved_guard(any(map(desk().is_unsaved, desk().cases)))


def _header() -> None:
    names = [f"{number}. {case.name}" for number, case in enumerate(desk().cases, 1)]
    st.session_state["open_case"] = names[desk().current]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            say("open_case"),
            names,
            key="open_case",
            on_change=lambda: desk().turn_to(names.index(st.session_state["open_case"])),
            width=320,
        )
        _kind()
        st.space("stretch")
        st.button(say("undo"), key="undo", disabled=not desk().can_undo, on_click=desk().undo)
        downloads.save_button()
        if st.button(say("close_case"), key="close"):
            if desk().is_unsaved(desk().case):
                st.dialog(markdown_text(desk().case.name))(_ask_before_closing)()
            else:
                _close()


def _kind() -> None:
    """Choosing another reads the document anew, and can be undone like any correction."""
    case = desk().case
    kinds = list(dict.fromkeys([*kinds_of_documents(), case.domain]))
    key = f"kind_{desk().current}_{len(desk().histories[desk().current])}_{case.domain}"
    with st.container(key="kind", width=200):
        chosen = st.selectbox(say("read_as"), kinds, kinds.index(case.domain), _title, key)
    if chosen != case.domain:
        with st.spinner(say("reading_file", name=markdown_text(case.name))):
            desk().correct(intake.read_again(case, chosen))
        st.rerun()


def _title(kind: str) -> str:
    return say("any_other_document") if kind == GENERAL else domain.title(kind)


def _step() -> str:
    step = st.segmented_control(
        say("section"),
        list(_STEPS),
        default="record",
        required=True,
        format_func=lambda step: say(f"desk_{step}"),
        key="step",
        label_visibility="collapsed",
        persist_state="session",
    )
    return step or "record"


def _ask_before_closing() -> None:
    st.write(say("close_unsaved"))
    if st.button(say("close_anyway"), key="close_anyway"):
        _close()


def _close() -> None:
    desk().close()
    st.rerun()
