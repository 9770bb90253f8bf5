"""The two things that a clerk points at: a text with marks, and links into that text."""

from collections.abc import Callable, Container, Iterable
from dataclasses import asdict, dataclass
from html import escape

import streamlit as st

from legal_ner_core.document import Entity
from legal_ner_core.judgment.model import NO_WORDS
from legal_ner_core.reports.sheet import Cell, Item, Sheet, title
from legal_ner_core.text.reading import Span
from legal_ner_core.web.frame import ASSETS
from legal_ner_core.web.palette import label_colour
from legal_ner_core.web.wording import label_title, language
from legal_ner_core.web.workbench.desk import desk

DOUBTFUL_BELOW = 0.9


def _component(name: str, isolated: bool) -> Callable[..., object]:
    css, js = ((ASSETS / f"{name}.{kind}").read_text("utf-8") for kind in ("css", "js"))
    html = f'<div class="{name}" lang="zh"></div>'
    return st.components.v2.component(
        f"legal_ner_{name}", html=html, css=css, js=js, isolate_styles=isolated
    )


# Browsers differ on selections within a shadow tree, so the pane has none.
_pane, _links = _component("pane", isolated=False), _component("links", isolated=True)
_guard = st.components.v2.component("legal_ner_guard", js=(ASSETS / "guard.js").read_text("utf-8"))


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    label: str
    colour: str
    style: str = ""


def is_doubtful(entity: Entity) -> bool:
    return entity.score is not None and entity.score < DOUBTFUL_BELOW


def pane(text: str, marks: Iterable[Mark], key: str, height: int, selectable: bool = True) -> None:
    data = {
        "text": text,
        "marks": [asdict(mark) for mark in sorted(marks, key=lambda m: (m.start, -m.end))],
        "chosen": desk().chosen if selectable else None,
        "height": height,
        "selectable": selectable,
    }
    _pane(data=data, key=key, on_span_change=lambda: _choose(key))


def document_pane(height: int) -> None:
    case = desk().case
    marks = (
        Mark(
            e.start,
            e.end,
            label_title(e.label) + " ✓" * e.confirmed,
            label_colour(e.label),
            "doubtful" * is_doubtful(e),
        )
        for e in case.entities
    )
    pane(case.text, marks, "document", height)


def links(html: str, key: str) -> None:
    """`html` comes from `link` and `note`, with any other text escaped."""
    _links(
        data=html, key=key, on_span_change=lambda: _choose(key), on_line_change=lambda: _edit(key)
    )


def unsaved_guard(is_unsaved: bool) -> None:
    """The browser asks before it leaves or reloads the page."""
    _guard(data=is_unsaved, key="guard")


def item_html(item: Item) -> str:
    shown = escape(item.text) if item.span == NO_WORDS else link(item.span, item.text)
    return f"<span>{shown}{note(item.note)}</span>"


def cell_html(cell: Cell) -> str:
    return "".join(map(item_html, cell.items))


def table_html(sheet: Sheet, dimmed: Container[int] = ()) -> str:
    head = "".join(f"<th>{escape(named(column))}</th>" for column in sheet.columns)
    body = "".join(
        f'<tr class="{"uncounted" * (number in dimmed)}">'
        f"{''.join(f'<td>{cell_html(cell)}</td>' for cell in row)}</tr>"
        for number, row in enumerate(sheet.rows)
    )
    return f'<table class="wide"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def doubts_html(sheet: Sheet) -> str:
    return "".join(
        f'<div class="doubt">⚠ {cell_html(reason)}<div>{cell_html(passages)}</div></div>'
        for reason, passages in sheet.without("document").rows
    )


def link(span: Span, text: str | None = None) -> str:
    shown = desk().case.text[slice(*span)] if text is None else text
    return f'<button data-start="{span[0]}" data-end="{span[1]}">{escape(shown)}</button>'


def note(text: str) -> str:
    return f"<small>{escape(text)}</small>" if text else ""


def named(name: str) -> str:
    return title(name, language())


def _choose(key: str) -> None:
    # A click may land on a fading list that the new step no longer has.
    if span := st.session_state.get(key, {}).get("span"):
        desk().choose(*span)


def _edit(key: str) -> None:
    if (line := st.session_state.get(key, {}).get("line")) is not None:
        desk().editing = line
