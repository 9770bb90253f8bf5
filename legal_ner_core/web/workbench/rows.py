"""Change the rows of the tables of offences. The chosen words say which row."""

from collections.abc import Callable
from typing import get_args

import streamlit as st

from legal_ner_core.charges.edits import DATE, TIMES, cells, typed_in
from legal_ner_core.charges.family import Column, Table
from legal_ner_core.charges.registry import FAMILY_OF
from legal_ner_core.charges.rows import Offence, Outcome
from legal_ner_core.errors import LegalNerError
from legal_ner_core.review import rows
from legal_ner_core.review.case import Case
from legal_ner_core.web import frame
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import named


def controls() -> None:
    chosen = _chosen_row()
    with st.container(horizontal=True, vertical_alignment="center"):
        if chosen:
            _for_a_row(*chosen)
        _adding(chosen[0].crime if chosen else next((t.crime for t in desk().case.tables), None))
    if chosen:
        number = next(n for n, row in enumerate(chosen[0].rows, 1) if row is chosen[1])
        st.caption(say("row_chosen", crime=named(chosen[0].crime), number=number))
    else:
        st.caption(say("choose_a_row"))


def _chosen_row() -> tuple[Table, Offence] | None:
    at = chosen[0] if (chosen := desk().chosen) else -1
    every = ((table, row) for table in desk().case.tables for row in table.rows)
    return next((each for each in every if any(a <= at < b for a, b in each[1].parts)), None)


def _for_a_row(table: Table, row: Offence) -> None:
    case, at = desk().case, (desk().chosen or row.span)[0]
    for outcome in get_args(Outcome):
        st.button(
            named(outcome),
            key=f"outcome_{outcome}",
            type="primary" if row.outcome == outcome else "secondary",
            on_click=desk().correct,
            args=(case.with_outcome(row.parts[0], outcome),),
        )
    if st.button(say("row_edit"), key="row_edit"):
        st.dialog(say("row_edit"), width="medium")(_form)(table, row)
    following = next((other for other in table.rows if other.span[0] > row.span[0]), None)
    _button("row_split", at > row.span[0], lambda: rows.with_split(case, table, row, at))
    _button(
        "row_merge", bool(following), lambda: rows.with_merge(case, table, row, following or row)
    )
    _button("row_delete", True, lambda: rows.without_row(case, row))


def _adding(likeliest: str | None) -> None:
    case, words = desk().case, desk().chosen
    with st.popover(say("row_add"), disabled=not words):
        for crime in sorted(FAMILY_OF, key=lambda crime: crime != likeliest) if words else ():
            if st.button(named(crime), key=f"row_add_{crime}", type="tertiary") and words:
                desk().correct(rows.with_row(case, words, crime))
                st.rerun()


def _button(key: str, is_possible: bool, corrected: Callable[[], Case]) -> None:
    st.button(
        say(key),
        key=key,
        help=say(f"{key}_note"),
        disabled=not is_possible,
        on_click=lambda: desk().correct(corrected()),
    )


def _form(table: Table, row: Offence) -> None:
    crimes = list(table.charges)
    with st.form("row", border=False):
        crime = st.selectbox(named("crime"), crimes, crimes.index(table.crime), named)
        sides = st.columns(2)
        typed = {}
        for number, column in enumerate(cells(table)):
            with sides[number % 2]:
                typed[column] = _input(row, column)
        st.caption(say("one_to_a_line"))
        is_saved = st.form_submit_button(say("keep_correction"), type="primary")
    if not is_saved:
        return
    case = desk().case
    try:
        for column, values in typed.items():
            case = rows.with_cell(case, row, column, [v.strip() for v in values if v.strip()])
    except LegalNerError as error:
        frame.warn(error)
        return
    desk().correct(case if crime == table.crime else rows.with_crime(case, row, crime))
    st.rerun()


def _input(row: Offence, column: Column) -> list[str]:
    label, now = named(column.name), typed_in(row, column)
    if column.choices:
        return [
            st.selectbox(label, column.choices, column.choices.index(now[0]) if now else 0, named)
        ]
    if column in (DATE, TIMES):
        return [st.text_input(label, "".join(now))]
    return st.text_area(label, "\n".join(now), height=68).splitlines()
