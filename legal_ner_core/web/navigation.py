"""Move between pages with the text and the choices, and show the choices in the address."""

from pathlib import Path
from secrets import token_hex
from urllib.parse import urlencode

import streamlit as st

from legal_ner_core.web import choice

ASSETS = Path(__file__).with_name("assets")
PAGES = {
    "compare": "app.py",
    "workbench": "pages/workbench.py",
    "inside": "pages/inside.py",
    "leaderboard": "pages/leaderboard.py",
}

_links, _address = (
    st.components.v2.component(f"legal_ner_{name}", js=(ASSETS / f"{name}.js").read_text("utf-8"))
    for name in ("page_links", "address")
)


def follow_link() -> None:
    """Leave the page if the visitor has clicked a link to another."""
    if link := _links(key="unseen_links", on_link_change=lambda: None).link:
        if link["text"] is not None:
            st.session_state["text"] = link["text"]
        go(link["page"] if link["page"] in PAGES else "compare")


def show_address() -> None:
    st.session_state["address"] = shown = choice.address()
    # New data runs the script again, as it must after Back.
    _address(
        data={"query": urlencode(shown, doseq=True), "run": token_hex(4)}, key="unseen_address"
    )


def go(page: str) -> None:
    """With the address as it stands, or Streamlit would add a step to the history."""
    st.switch_page(PAGES[page], query_params=st.session_state.get("address", choice.address()))
