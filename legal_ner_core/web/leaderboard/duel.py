"""Two systems head to head."""

import streamlit as st

from legal_ner_core.evaluation.report import Gap, gap
from legal_ner_core.evaluation.runs import Mean
from legal_ner_core.evaluation.scores import View
from legal_ner_core.leaderboard.board import Board
from legal_ner_core.web.leaderboard.shared import choose_entry, in_label_order, show_table
from legal_ner_core.web.wording import label_title, say


def show(board: Board, view: View) -> None:
    entries = board.best_first(view)
    if len(entries) < 2:
        st.info(say("needs_two"))
        return
    with st.container(horizontal=True):
        first, second = (
            choose_entry(f"side_{side}", say("side", side=side), entries, index).report[view]
            for index, side in enumerate("AB")
        )
    st.info(_verdict(gap(first, second)))
    none = Mean()
    rows = [(say("all_types"), first.micro, second.micro)] + [
        (label_title(label), first.by_label.get(label, none), second.by_label.get(label, none))
        for label in in_label_order([*first.by_label, *second.by_label])
    ]
    show_table(
        {
            say("type"): title,
            say("support"): a.support,
            "F1, A": a.f1,
            "F1, B": b.f1,
            "A − B": a.f1 - b.f1,
        }
        for title, a, b in rows
    )
    has_runs = min(len(first.runs), len(second.runs)) > 1
    st.caption(say("duel_runs_note" if has_runs else "duel_note"))


def _verdict(lead: Gap) -> str:
    if lead.interval is None:
        return say("one_block")
    low, high = lead.interval
    finding = say("better", side="A" if low > 0 else "B") if lead.distinguishable else say("tied")
    return say("verdict", finding=finding, gap=lead.f1, low=low, high=high)
