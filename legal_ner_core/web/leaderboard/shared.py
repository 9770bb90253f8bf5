"""What the sections of the leaderboard page have in common."""

from collections.abc import Iterable, Mapping

import streamlit as st

from legal_ner_core.domains import LABELS
from legal_ner_core.leaderboard.board import Entry
from legal_ner_core.web.wording import say

_ROWS_WITHOUT_SCROLLING = 20


def choose_entry(label: str, entries: list[Entry], key: str, index: int = 0) -> Entry:
    by_title = {entry.title: entry for entry in entries}
    return by_title[st.selectbox(label, list(by_title), index, key=key, width=340)]


def in_label_order(labels: Iterable[str]) -> list[str]:
    used = set(labels)
    return [label for label in dict.fromkeys([*LABELS, *sorted(used)]) if label in used]


def show_table(rows: Iterable[Mapping[str, object]]) -> None:
    """A grid shows its cells as plain text, where `st.table` would read Markdown."""
    listed = list(rows)
    scores = [column for column, value in listed[0].items() if isinstance(value, float)]
    columns = {column: st.column_config.NumberColumn(format="%.2f") for column in scores}
    columns[say("system")] = st.column_config.TextColumn(width="medium")  # Else long names are cut.
    st.dataframe(
        listed,
        height="content" if len(listed) <= _ROWS_WITHOUT_SCROLLING else 600,
        column_config=columns,
        placeholder="",
    )
