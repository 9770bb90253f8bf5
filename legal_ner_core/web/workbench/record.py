"""The record beside its document. Each value leads to its words, and can be corrected."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.judgment.corrections import Correction, understood
from legal_ner_core.judgment.fields import written
from legal_ner_core.judgment.model import NO_WORDS
from legal_ner_core.reports.record_lines import Line, doubt_sheet, field_title, lines_of
from legal_ner_core.reports.records import shown
from legal_ner_core.web import frame
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.checking import HEIGHT
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import doubts_html, item_html, links, pane


def show() -> None:
    case, editing = desk().case, desk().editing
    lines = list(lines_of(case.judgment))
    left, right = st.columns(2)
    with left.container(height=HEIGHT):
        links(doubts_html(doubt_sheet([case], language())) + _tables(lines), "record")
    with right:
        pane(case.text, (), "document", HEIGHT)
    st.caption(say("how_to_read_the_record"))
    if editing is not None and editing < len(lines):
        title = f"{_holder(lines[editing])} · {field_title(lines[editing].field.name, language())}"
        st.dialog(markdown_text(title), on_dismiss=_stop_editing)(_form)(lines[editing])


def _tables(lines: Sequence[Line]) -> str:
    html = ""
    for _, group in groupby(enumerate(lines), key=lambda each: (each[1].holder, each[1].name)):
        numbered = list(group)
        rows = "".join(_row(number, line) for number, line in numbered)
        html += f'<h4>{escape(_holder(numbered[0][1]))}</h4><table class="record">{rows}</table>'
    return html


def _holder(line: Line) -> str:
    return f"{say(f'holder_{line.holder}')} {line.name.value if line.name else ''}".strip()


def _row(number: int, line: Line) -> str:
    name = escape(field_title(line.field.name, language()))
    values = "".join(map(item_html, line.items(language())))
    pencil = f'<button data-line="{number}" aria-label="{say("correct_field")}: {name}">✎</button>'
    return (
        f'<tr data-field="{line.field.name}"><th>{name}</th><td>{values}</td><td>{pencil}</td></tr>'
    )


def _form(line: Line) -> None:
    with st.form("correction", border=False):
        typed = _input(line)
        is_saved = st.form_submit_button(say("keep_correction"), type="primary")
    if not is_saved:
        return
    try:
        values = tuple(understood(line.field, each) for each in typed if each.strip())
    except LegalNerError as error:
        frame.warn(error)
        return
    name, named_at = (line.name.value, line.name.span) if line.name else (None, NO_WORDS)
    correction = Correction(field=line.field.name, values=values, name=name, named_at=named_at)
    desk().correct(desk().case.with_correction(correction))
    _stop_editing()
    st.rerun()


def _input(line: Line) -> list[str]:
    field, label = line.field, field_title(line.field.name, language())
    now = [str(written(value)) for value in line.values]

    def named(choice: str) -> str:
        return shown(field, choice, language())

    if field.kind == "flag":
        return ["yes"] * st.checkbox(label, bool(now))
    if field.choices and field.many:
        return st.multiselect(label, field.choices, now, named)
    if field.choices:
        index = field.choices.index(now[0]) if now else None
        return [st.selectbox(label, ["", *field.choices], 0 if index is None else index + 1, named)]
    if field.many:
        return st.text_area(label, "\n".join(now), placeholder=say("one_to_a_line")).splitlines()
    return [st.text_input(label, "".join(now))]


def _stop_editing() -> None:
    desk().editing = None
