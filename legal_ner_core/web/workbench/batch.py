"""Every open document as one table of defendants, with their terms by charge."""

from functools import partial

import plotly.express as px
import streamlit as st
from pandas import DataFrame

from legal_ner_core.formats import exports
from legal_ner_core.reports.cases import defendant_sheet, records_of
from legal_ner_core.reports.record_lines import field_title
from legal_ner_core.reports.records import COLUMNS, frame_of
from legal_ner_core.reports.sheet import Sheet, workbook
from legal_ner_core.web.palette import BLUE
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.desk import desk


def show() -> None:
    cases, tongue = desk().cases, language()
    titles = {column: field_title(column, tongue) for column in COLUMNS}
    every = frame_of(records_of(cases, tongue), tongue)
    kept = _filtered(every)
    filled = kept[[column for column in COLUMNS if every[column].notna().any()]]
    dated = {titles["date"]: st.column_config.DateColumn(format="YYYY-MM-DD")}
    st.dataframe(
        filled.rename(columns=titles), hide_index=True, column_config=dated, placeholder=""
    )
    sheet = defendant_sheet(cases, tongue)
    chosen = Sheet(sheet.name, sheet.columns, [sheet.rows[number] for number in kept.index])
    with st.container(horizontal=True, vertical_alignment="center"):
        files = {
            "xlsx": partial(workbook, [chosen], tongue),
            "csv": partial(exports.to_csv, chosen.plain(tongue)),
        }
        for suffix, content in files.items():
            label = say("download_rows", format=suffix)
            st.download_button(label, content, f"defendants.{suffix}", on_click="ignore")
        st.caption(say("rows_shown", shown=len(kept), count=len(every)))
    _chart(kept.dropna(subset=["charges", "months"]), titles)


def _filtered(rows: DataFrame) -> DataFrame:
    left, middle, right = st.columns(3)
    judgments = (case.judgment for case in desk().cases)
    known = {c.value for each in judgments for d in each.defendants for c in d.charges}
    charges = left.multiselect(say("filter_charges"), sorted(known), placeholder="")
    penalties = middle.multiselect(
        say("filter_penalties"), sorted(rows["penalty"].dropna().unique()), placeholder=""
    )
    words = right.text_input(say("filter_words")).strip()
    if charges:
        listed = "、" + rows["charges"].fillna("") + "、"
        rows = rows[
            listed.map(lambda own: any(f"、{each}、" in own for each in charges)).astype(bool)
        ]
    if penalties:
        rows = rows[rows["penalty"].isin(penalties)]
    holds_words = [any(words in str(cell) for cell in row.dropna()) for _, row in rows.iterrows()]
    return rows.loc[holds_words]


def _chart(terms: DataFrame, titles: dict[str, str]) -> None:
    if terms.empty:
        return
    st.subheader(say("sentences_by_charge"), anchor=False)
    # The chart reads its labels as HTML.
    shown = terms.assign(**{c: terms[c].str.replace("<", "&lt;") for c in ("charges", "name")})
    figure = px.strip(
        shown, "months", "charges", hover_name="name", labels=titles, color_discrete_sequence=[BLUE]
    )
    figure.update_traces(marker_size=10, marker_opacity=0.7)
    figure.update_layout(height=140 + 40 * terms["charges"].nunique(), yaxis_title=None)
    figure.update_xaxes(rangemode="tozero")
    st.plotly_chart(figure, config={"displaylogo": False})
    st.caption(say("chart_note"))
