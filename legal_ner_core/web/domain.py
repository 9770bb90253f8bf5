"""The kind of document that the visitor chose, which decides models, examples and tracks."""

from collections.abc import Iterable

import streamlit as st

from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.text.topics import better_domain
from legal_ner_core.web import choice
from legal_ner_core.web.wording import say
from legal_ner_core.wording import phrases


def chosen() -> str:
    """Known once the page has drawn its selector."""
    return st.session_state["domain"]


def selector(domains: Iterable[str], label_visibility: choice.Visibility) -> None:
    offered = list(dict.fromkeys(domains))
    st.session_state["domain"] = choice.buttons(
        "domain", say("domain"), offered, title, label_visibility=label_visibility
    )


def point_out_mismatch(text: str) -> None:
    if not (better := better_domain(text, chosen())):
        return
    titles = {"better": title(better), "chosen": title(chosen())}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(say("other_domain", **titles))
        label = say("switch_domain", **titles)
        st.button(label, key="switch", on_click=choice.keep, args=("domain", better))


def title(domain: str) -> str:
    return say(f"domain_{domain}") if f"domain_{domain}" in phrases() else markdown_text(domain)
