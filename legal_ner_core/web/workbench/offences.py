"""The table of offences, its totals and its timeline."""

from collections.abc import Iterator
from decimal import Decimal
from html import escape
from typing import get_args

import streamlit as st

from legal_ner_core.casework.amounts import Sum, in_yuan, plain
from legal_ner_core.casework.offences import SUM_COLUMNS, WORD_COLUMNS, Offence, Outcome
from legal_ner_core.casework.table import Table
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import document_pane, link, links, named, note

_LEVELS = ("large", "huge", "especially_huge")


def show(table: Table) -> None:
    links(_rows(table), "offences")
    left, right = st.columns([3, 2])
    with left:
        _outcome(table)
        document_pane(420)
    with right:
        links(_totals(table) + _timeline(table), "totals")
        _thresholds(table.total)
    st.caption(say("no_legal_conclusion"))


def _rows(table: Table) -> str:
    columns = ("number", "date", *WORD_COLUMNS, *SUM_COLUMNS, "outcome")
    head = "".join(f"<th>{escape(named(column))}</th>" for column in columns)
    body = "".join(
        f'<tr class="{"uncounted" * (row.outcome != "completed")}">'
        f"{''.join(f'<td>{cell}</td>' for cell in _cells(number, row))}</tr>"
        for number, row in enumerate(table.rows, 1)
    )
    return f'<table class="wide"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _cells(number: int, row: Offence) -> Iterator[str]:
    inferred = named("inferred")
    yield link(row.span, str(number)) + note(f"×{row.times}" * (row.times > 1))
    when = row.when
    yield link(when.span, str(when) or None) + note(inferred * when.inferred) if when else ""
    for column in WORD_COLUMNS:
        yield "".join(link(w.span) + note(inferred * w.inferred) for w in row.words[column])
    for column in SUM_COLUMNS:
        yield "".join(
            link(a.span, None if a.currency else str(in_yuan([a])))
            + note(named("foreign") * bool(a.currency) + named("included") * (a in row.included))
            for a in row.sums[column]
        )
    yield link(row.failure or row.span, named(row.outcome))


def _outcome(table: Table) -> None:
    """For the row in whose passage the chosen words lie."""
    case, chosen = desk().case, desk().chosen
    rows = enumerate(table.rows, 1)
    found = (each for each in rows if chosen and each[1].span[0] <= chosen[0] < each[1].span[1])
    number, row = next(found, (0, None))
    with st.container(horizontal=True, vertical_alignment="center"):
        for outcome in get_args(Outcome):
            outcomes = case.outcomes | ({row.span[0]: outcome} if row else {})
            st.button(
                named(outcome),
                key=f"outcome_{outcome}",
                type="primary" if row and row.outcome == outcome else "secondary",
                disabled=not row,
                on_click=desk().correct,
                args=(case.model_copy(update={"outcomes": outcomes}),),
            )
        st.caption(say("outcome_of_row", number=number) if row else say("choose_a_row"))


def _totals(table: Table) -> str:
    stated = link(table.stated.span, str(in_yuan([table.stated]))) if table.stated else "–"
    jointly = note(say("valued_jointly") * table.is_valued_jointly)
    unvalued = note(say("unvalued_thefts", count=len(table.unvalued)) * bool(table.unvalued))
    lines = [
        (named("total"), f"<b>{table.total}</b>{jointly}{unvalued}"),
        (named("stated_total"), stated),
        *((say("total_of", name=name), str(each)) for name, each in table.by_suspect().items()),
    ]
    doubts = ""
    for doubt in table.doubts():
        reason = doubt.reason.chinese if language() == "zh" else doubt.reason.english
        doubts += f"<p>⚠ {link(doubt.span, reason) if doubt.span else escape(reason)}</p>"
    rows = "".join(f"<tr><td>{escape(name)}</td><td>{value}</td></tr>" for name, value in lines)
    return f"<h4>{say('totals')}</h4><table>{rows}</table>{doubts}"


def _timeline(table: Table) -> str:
    counted = [(n, row) for n, row in enumerate(table.rows, 1) if row.outcome != "excluded"]
    if len(counted) < 2:
        return ""
    lines, taken = "", []
    for number, row in sorted(counted, key=lambda each: str(each[1].when or "") or "undated"):
        taken += row.taken if row.outcome == "completed" else []
        worth = str(row.worth) if row.taken else "–"
        worth = worth if row.outcome == "completed" else named(row.outcome)
        date = link(row.span, str(row.when or "") or say("undated"))
        so_far = note(say("so_far", total=in_yuan(taken)))
        lines += f"<tr><td>{date}{note(f'#{number}')}</td><td>{worth}</td><td>{so_far}</td></tr>"
    return f"<h4>{say('timeline')}</h4><table>{lines}</table>"


def _thresholds(total: Sum) -> None:
    levels = desk().thresholds
    for number, (column, level) in enumerate(zip(st.columns(3), _LEVELS, strict=True)):
        # The key changes with each upload, since a saved review brings its own thresholds.
        entered = column.number_input(
            say(f"level_{level}"),
            min_value=1,
            value=None if (known := levels[number]) is None else int(known),
            step=1000,
            key=f"{level}_{desk().uploads_key}",
        )
        levels[number] = None if entered is None else Decimal(entered)
    given = [(say(f"level_{n}"), x) for n, x in zip(_LEVELS, levels, strict=True) if x is not None]
    if not given:
        st.caption(say("enter_thresholds"))
    elif [x for _, x in given] != sorted({x for _, x in given}):
        st.warning(say("thresholds_must_rise"))
    else:
        reached = [each for each in given if total.value >= each[1]]
        name, level_sum = reached[-1] if reached else given[0]
        verdict = say(
            "reaches" if reached else "below", total=total, name=name, sum=plain(level_sum)
        )
        st.info(f"{verdict} {say('only_approximate') * total.approximate}")
