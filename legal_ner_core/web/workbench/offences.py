"""The tables of offences, with their totals and timelines."""

from decimal import Decimal
from html import escape

import streamlit as st

from legal_ner_core.charges.family import Table
from legal_ner_core.charges.money import TAKEN
from legal_ner_core.charges.takings import Takings, worth_of
from legal_ner_core.judgment.values.amounts import Sum
from legal_ner_core.reports import offences
from legal_ner_core.reports.record_lines import doubt_sheet
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench import rows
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

_ALWAYS_SHOWN = ("number", "date", "outcome")


def show() -> None:
    case = desk().case
    if case.tables:
        links("".join(map(_table, case.tables)), "offences")
    else:
        st.info(f"{say('has_no_table')} {say('add_a_first_row')}")
    rows.controls()
    left, right = st.columns([3, 2])
    with left:
        document_pane(420)
    if not case.tables:
        return
    with right:
        doubts = doubts_html(doubt_sheet([case], language()))
        totals = "".join(map(_totals, case.tables))
        timelines = "".join(_timeline(t) for t in case.tables if isinstance(t, Takings))
        links(totals + doubts + timelines, "totals")
        for table in filter(offences.has_thresholds, case.tables):
            _thresholds(table)
    st.caption(say("no_legal_conclusion"))


def _table(table: Table) -> str:
    """Without its empty columns, which the form for a row still has."""
    sheet = offences.table_sheet(table, language()).without("remarks")
    filled = (
        c
        for n, c in enumerate(sheet.columns)
        if c in _ALWAYS_SHOWN or any(r[n].items for r in sheet.rows)
    )
    uncounted = {n for n, row in enumerate(table.rows) if row.outcome != "completed"}
    return f"<h4>{escape(named(table.crime))}</h4>{table_html(sheet.only(filled), uncounted)}"


def _heading(key: str, table: Table) -> str:
    crime = f" · {named(table.crime)}" * (len(desk().case.tables) > 1)
    return f"<h4>{say(key)}{escape(crime)}</h4>"


def _totals(table: Table) -> str:
    lines = "".join(
        f"<tr><td>{cell_html(name)}</td><td>{cell_html(total)}</td></tr>"
        for name, total in offences.totals_sheet(table, language()).rows
    )
    return f'{_heading("totals", table)}<table class="totals">{lines}</table>' if lines else ""


def _timeline(table: Takings) -> str:
    counted = [(n, row) for n, row in enumerate(table.rows, 1) if row.outcome != "excluded"]
    if len(counted) < 2:
        return ""
    lines, taken = "", Sum()
    for number, row in sorted(counted, key=lambda each: str(each[1].when or "") or "undated"):
        taken += worth_of(row) if row.outcome == "completed" else Sum()
        worth = str(worth_of(row)) if row.counted(*TAKEN) else "–"
        worth = worth if row.outcome == "completed" else named(row.outcome)
        date = link(row.parts[0], str(row.when or "") or say("undated"))
        so_far = note(say("so_far", total=taken)) if taken.value else ""
        lines += f"<tr><td>{date}{note(f'#{number}')}</td><td>{worth}</td><td>{so_far}</td></tr>"
    return f"{_heading('timeline', table)}<table>{lines}</table>"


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
