"""Show case text with marked entities. Every piece of text is escaped here or by the caller."""

from collections.abc import Iterable, Mapping
from html import escape

import streamlit as st

from legal_ner_core.document import Entity, with_inner
from legal_ner_core.text.reading import Span
from legal_ner_core.web.frame import ASSETS
from legal_ner_core.web.palette import label_colour
from legal_ner_core.web.wording import label_title

show = st.components.v2.component(
    "legal_ner_highlights",
    html='<div class="highlights"></div>',
    css=(ASSETS / "highlights.css").read_text("utf-8"),
    js=(ASSETS / "highlights.js").read_text("utf-8"),
)


def marked(
    text: str, span: Span, entities: Iterable[Entity], attributes: Mapping[Entity, str]
) -> str:
    """A part of the text. Labels are drawn by CSS, so that copying copies only what was typed."""
    position, end = span
    pieces = []
    for entity, inner in with_inner(entities).items():
        pieces += [
            escape(text[position : entity.start]),
            f'<mark data-label="{escape(label_title(entity.label))}" '
            f'style="--colour:{label_colour(entity.label)}" {attributes.get(entity, "")}>',
            marked(text, (entity.start, entity.end), inner, attributes),
            "</mark>",
        ]
        position = entity.end
    return "".join(pieces) + escape(text[position:end])
