"""Buttons that save a text which the browser already holds.

Streamlit's own fetch the file when pressed, and a rerun may have dropped it by then.
"""

from collections.abc import Mapping

import streamlit as st

from legal_ner_core.web.navigation import ASSETS

_buttons = st.components.v2.component(
    "legal_ner_download",
    html='<div class="files"></div>',
    css=(ASSETS / "download.css").read_text("utf-8"),
    js=(ASSETS / "download.js").read_text("utf-8"),
)


def offer(key: str, files: Mapping[str, tuple[str, bytes]]) -> None:
    """For each button's label, the name of its file and the content, in UTF-8."""
    data = [
        {"label": label, "name": name, "text": content.decode()}
        for label, (name, content) in files.items()
    ]
    _buttons(data=data, key=key, width="content")
