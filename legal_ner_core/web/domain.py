"""The kind of document that the visitor has chosen, which decides the models and the examples."""

import streamlit as st

from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.sources import sources_by_domain
from legal_ner_core.text.topics import better_domain
from legal_ner_core.web.wording import PHRASES, say


def chosen() -> str:
    listed = list(sources_by_domain())
    if st.session_state.get("domain") not in listed:
        st.session_state["domain"] = listed[0]
    return st.session_state["domain"]


def selector() -> None:
    """Shown only where there is a choice."""
    chosen()
    if len(listed := list(sources_by_domain())) > 1:
        st.segmented_control(
            say("domain"),
            listed,
            format_func=_title,
            key="domain",
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )


def point_out_mismatch(text: str) -> None:
    if not (better := better_domain(text, chosen())):
        return
    titles = {"better": _title(better), "chosen": _title(chosen())}
    if better not in sources_by_domain():
        st.warning(say("no_model_for_domain", **titles))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(say("other_domain", **titles))
        st.button(say("switch_domain", **titles), key="switch", on_click=_switch, args=(better,))


def _switch(domain: str) -> None:
    st.session_state["domain"] = domain


def _title(domain: str) -> str:
    return say(f"domain_{domain}") if f"domain_{domain}" in PHRASES else markdown_text(domain)
