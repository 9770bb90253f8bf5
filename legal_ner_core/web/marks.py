"""Show case text with marked entities. Every piece of text is escaped here or by the caller."""

from html import escape

import streamlit as st

from legal_ner_core.document import Entity
from legal_ner_core.web.frame import ASSETS
from legal_ner_core.web.palette import label_colour
from legal_ner_core.web.wording import label_title

show = st.components.v2.component(
    "legal_ner_highlights",
    html='<div class="highlights"></div>',
    css=(ASSETS / "highlights.css").read_text("utf-8"),
    js=(ASSETS / "highlights.js").read_text("utf-8"),
)


def mark(entity: Entity, text: str, attributes: str = "") -> str:
    """The label is drawn by CSS, so that copying a sentence copies only what was typed."""
    return (
        f'<mark data-label="{escape(label_title(entity.label))}" '
        f'style="--colour:{label_colour(entity.label)}" {attributes}>'
        f"{escape(text[entity.start : entity.end])}</mark>"
    )
