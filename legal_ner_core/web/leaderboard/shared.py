"""What the sections of the leaderboard page have in common."""

from collections.abc import Iterable, Mapping

import streamlit as st

from legal_ner_core.domains import LABELS
from legal_ner_core.leaderboard.board import Entry
from legal_ner_core.web import choice
from legal_ner_core.web.frame import ASSETS

_table = st.components.v2.component(
    "legal_ner_scores",
    html='<div class="scores"><table><thead><tr></tr></thead><tbody></tbody></table></div>',
    css=(ASSETS / "scores.css").read_text("utf-8"),
    js=(ASSETS / "scores.js").read_text("utf-8"),
)


def choose_entry(name: str, label: str, entries: list[Entry], usual: int = 0) -> Entry:
    by_key = {entry.key: entry for entry in entries}
    key = choice.menu(name, label, [*by_key], lambda k: by_key[k].short_title, entries[usual].key)
    return by_key[key]


def in_label_order(labels: Iterable[str]) -> list[str]:
    used = set(labels)
    return [label for label in dict.fromkeys([*LABELS, *sorted(used)]) if label in used]


def show_table(rows: Iterable[Mapping[str, object]]) -> None:
    """Cells are plain text. `st.dataframe` would keep a first visit waiting for its libraries."""
    listed = list(rows)
    columns = [{"title": t, "is_score": isinstance(value, float)} for t, value in listed[0].items()]
    _table(data={"columns": columns, "rows": [list(row.values()) for row in listed]}, key="scores")
