"""The kind of document that the visitor chose, which decides models, examples and tracks."""

from collections.abc import Iterable
from typing import Literal

import streamlit as st

from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.text.topics import better_domain
from legal_ner_core.web.choice import lasting_choice
from legal_ner_core.web.wording import say
from legal_ner_core.wording import phrases


def chosen() -> str:
    """Known once the page has drawn its selector."""
    return st.session_state["domain"]


def selector(domains: Iterable[str], label_visibility: Literal["visible", "collapsed"]) -> None:
    lasting_choice(say("domain"), list(dict.fromkeys(domains)), _title, "domain", label_visibility)


def point_out_mismatch(text: str) -> None:
    if better := better_domain(text, chosen()):
        offer(better, chosen())


def offer(better: str, current: str) -> bool:
    """Whether the visitor has just taken the offer, which also moves the selector."""
    titles = {"better": _title(better), "chosen": _title(current)}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(say("other_domain", **titles))
        label = say("switch_domain", **titles)
        return st.button(label, key="switch", on_click=_switch, args=(better,))


def _switch(domain: str) -> None:
    st.session_state["domain"] = domain


def _title(domain: str) -> str:
    return say(f"domain_{domain}") if f"domain_{domain}" in phrases() else markdown_text(domain)
