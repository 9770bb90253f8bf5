"""Choose a document and what to do with it."""

import streamlit as st

from legal_ner_core.text.topics import better_domain
from legal_ner_core.web import domain, frame
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench import checking, downloads, draft, intake, offences, summary
from legal_ner_core.web.workbench.desk import desk

_STEPS = ("check", "results", "draft", "downloads")


def show() -> None:
    with frame.page("workbench"):
        with st.expander(say("add_documents"), expanded=not desk().cases):
            intake.show()
        for failure in desk().failures:
            frame.warn(failure)
        if not desk().cases:
            return
        step = _header()
        _point_out_mismatch()
        case = desk().case
        if step == "check":
            checking.show()
        elif step == "draft":
            draft.show()
        elif step == "downloads":
            downloads.show()
        elif table := case.table():
            offences.show(table)
        else:
            summary.show(case.figures())


def _header() -> str:
    names = [f"{number}. {case.name}" for number, case in enumerate(desk().cases, 1)]
    st.session_state["open_case"] = names[desk().current]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            say("open_case"),
            names,
            key="open_case",
            on_change=lambda: desk().turn_to(names.index(st.session_state["open_case"])),
            label_visibility="collapsed",
            width=320,
        )
        step = st.segmented_control(
            say("section"),
            _STEPS,
            default=_STEPS[0],
            required=True,
            format_func=lambda step: say(f"desk_{step}"),
            key="step",
            label_visibility="collapsed",
            persist_state="session",
        )
        st.space("stretch")
        st.button(say("undo"), key="undo", disabled=not desk().can_undo, on_click=desk().undo)
        downloads.save_button()
    return step or _STEPS[0]


def _point_out_mismatch() -> None:
    """Switching reads the document anew, and can be undone like any correction."""
    case = desk().case
    if (better := better_domain(case.text, case.domain)) and domain.offer(better, case.domain):
        desk().correct(intake.read_case(case.name, case.text, better, st.progress(0.0).progress))
        st.rerun()
