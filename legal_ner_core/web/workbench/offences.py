"""The table of offences, its totals and its timeline."""

from decimal import Decimal
from typing import get_args

import streamlit as st

from legal_ner_core.charges.rows import Outcome
from legal_ner_core.charges.table import Table
from legal_ner_core.judgment.values.amounts import Sum
from legal_ner_core.reports import offences
from legal_ner_core.reports.record_lines import doubt_sheet
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import (
    cell_html,
    document_pane,
    doubts_html,
    link,
    links,
    named,
    note,
    table_html,
)


def show() -> None:
    case = desk().case
    if not (table := case.table):
        st.info(say("no_table"))
        return
    sheet = offences.offence_sheet([case], language())
    uncounted = {n for n, row in enumerate(table.rows) if row.outcome != "completed"}
    shown = sheet.without("document", "remarks", *offences.OF_THE_DOCUMENT)
    links(table_html(shown, uncounted), "offences")
    left, right = st.columns([3, 2])
    with left:
        _outcome(table)
        document_pane(420)
    with right:
        doubts = doubts_html(doubt_sheet([case], language()))
        links(_totals(table) + doubts + _timeline(table), "totals")
        _thresholds(table)
    st.caption(say("no_legal_conclusion"))


def _outcome(table: Table) -> None:
    """For the row in whose passage the chosen words lie."""
    case, chosen = desk().case, desk().chosen
    rows = enumerate(table.rows, 1)
    found = (each for each in rows if chosen and each[1].span[0] <= chosen[0] < each[1].span[1])
    number, row = next(found, (0, None))
    with st.container(horizontal=True, vertical_alignment="center"):
        for outcome in get_args(Outcome):
            st.button(
                named(outcome),
                key=f"outcome_{outcome}",
                type="primary" if row and row.outcome == outcome else "secondary",
                disabled=not row,
                on_click=desk().correct,
                args=(case.with_outcome(row.span, outcome) if row else case,),
            )
        st.caption(say("outcome_of_row", number=number) if row else say("choose_a_row"))


def _totals(table: Table) -> str:
    rows = "".join(
        f"<tr><td>{cell_html(name)}</td><td>{cell_html(total) or '–'}</td></tr>"
        for name, total in offences.totals_sheet(table, language()).rows
    )
    return f'<h4>{say("totals")}</h4><table class="totals">{rows}</table>'


def _timeline(table: Table) -> str:
    counted = [(n, row) for n, row in enumerate(table.rows, 1) if row.outcome != "excluded"]
    if len(counted) < 2:
        return ""
    lines, taken = "", Sum()
    for number, row in sorted(counted, key=lambda each: str(each[1].when or "") or "undated"):
        taken += row.worth if row.outcome == "completed" else Sum()
        worth = str(row.worth) if row.taken else "–"
        worth = worth if row.outcome == "completed" else named(row.outcome)
        date = link(row.span, str(row.when or "") or say("undated"))
        so_far = note(say("so_far", total=taken))
        lines += f"<tr><td>{date}{note(f'#{number}')}</td><td>{worth}</td><td>{so_far}</td></tr>"
    return f"<h4>{say('timeline')}</h4><table>{lines}</table>"


def _thresholds(table: Table) -> None:
    levels = desk().thresholds
    for number, (column, level) in enumerate(zip(st.columns(3), offences.LEVELS, strict=True)):
        # The key changes with each upload, since a saved review brings its own thresholds.
        entered = column.number_input(
            say(f"level_{level}"),
            min_value=1,
            value=None if (known := levels[number]) is None else int(known),
            step=1000,
            key=f"{level}_{desk().uploads_key}",
        )
        levels[number] = None if entered is None else Decimal(entered)
    if verdict := offences.against_thresholds(table, levels, language()):
        st.info(verdict)
    elif any(levels):
        st.warning(say("thresholds_must_rise"))
    else:
        st.caption(say("enter_thresholds"))
