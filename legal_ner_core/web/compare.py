"""The compare page."""

import time
from collections.abc import Sequence

import streamlit as st

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.titles import model_title
from legal_ner_core.text.checks import check_readable
from legal_ner_core.web import domain, frame, highlights, loading, marks
from legal_ner_core.web.comparison import Comparison, Finding, Result
from legal_ner_core.web.examples import examples_of
from legal_ner_core.web.wording import label_title, say


def show() -> None:
    with frame.page("compare"):
        text, models, asked = _inputs()
        if not text and not asked:
            return
        limits.SIDE_BY_SIDE.check(text)
        check_readable(text)
        domain.point_out_mismatch(text)
        if not models:
            st.warning(say("choose_a_model"))
            return
        comparison = _compare(text, models, retry=asked)
        shown = _highlights(comparison)
        if comparison.findings:
            _table(comparison, shown)


def _inputs() -> tuple[str, list[str], bool]:
    text = frame.case_text(height=140)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(say("examples"), width="content")
        for name, example in examples_of(domain.chosen()).items():
            st.button(say(name), key=name, on_click=_use_example, args=(example,))
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = st.button(say("find"), key="find", type="primary")
        names = loading.model_names()
        chosen = st.pills(
            say("models"),
            names,
            selection_mode="multi",
            default=names,
            format_func=lambda name: markdown_text(model_title(name)),
            key=f"models_{domain.chosen()}",
            label_visibility="collapsed",
            persist_state="session",
        )
    return text, [name for name in names if name in chosen], asked


def _use_example(example: str) -> None:
    st.session_state["text"] = example


def _compare(text: str, models: Sequence[str], retry: bool) -> Comparison:
    """Run only the models that have not yet read this text. Results stay with this visitor."""
    if st.session_state.get("compared") != (domain.chosen(), text):
        st.session_state.update(compared=(domain.chosen(), text), outcomes={})
    outcomes: dict[str, Result | LegalNerError] = st.session_state["outcomes"]
    progress, preview = st.empty(), st.empty()
    for done, model in enumerate(models):
        if isinstance(outcomes.get(model), Result) or (model in outcomes and not retry):
            continue
        if done:
            with preview.container(key=f"preview_{done}"):
                _preview(Comparison(text, {m: outcomes[m] for m in models[:done]}), models[done:])
        title = markdown_text(model_title(model))
        try:
            progress.progress(done / len(models), say("loading", model=title))
            recognizer = loading.recognizer(model)
            progress.progress((done + 0.5) / len(models), say("reading", model=title))
            started = time.perf_counter()
            outcomes[model] = Result(recognizer.extract(text), time.perf_counter() - started)
        except LegalNerError as error:
            outcomes[model] = error
    progress.empty()
    preview.empty()
    return Comparison(text, {model: outcomes[model] for model in models})


def _preview(so_far: Comparison, waiting: Sequence[str]) -> None:
    grid = highlights.grid(so_far, so_far.findings, every_sentence=True, waiting=waiting)
    marks.show(data=grid, key=f"grid_{len(waiting)}")


def _highlights(comparison: Comparison) -> list[Finding]:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(say("highlights"), anchor=False)
        only_disputed = st.toggle(say("only_disagreements"), key="only_disputed")
        labels = st.multiselect(
            say("types"),
            sorted({finding.entity.label for finding in comparison.findings}),
            format_func=label_title,
            placeholder=say("all_types"),
            key="labels",
            label_visibility="collapsed",
            width=340,
        )
    shown = comparison.filtered(labels, only_disputed)
    if comparison.results and not shown:
        st.info(say("nothing_to_show" if comparison.findings else "nothing_found"))
    every_sentence = not only_disputed or not comparison.results
    grid = highlights.grid(comparison, shown, every_sentence)
    if clicked := marks.show(data=grid, key="grid", on_entity_change=lambda: None).entity:
        st.session_state.update(inspected_model=clicked["model"], clicked_offset=clicked["start"])
        st.switch_page(frame.PAGES["inside"])
    st.caption(say("click_to_inspect"))
    return shown


def _table(comparison: Comparison, shown: Sequence[Finding]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(say("table"), anchor=False)
        for form, content in (("CSV", comparison.to_csv), ("JSONL", comparison.to_jsonl)):
            label = say("download", format=form)
            st.download_button(label, content(), f"entities.{form.lower()}", on_click="ignore")
    models = list(comparison.results)
    columns: dict[str, list[object]] = {
        say("sentence"): [finding.sentence for finding in shown],
        say("entity"): [finding.entity.text for finding in shown],
        say("type"): [label_title(finding.entity.label) for finding in shown],
        say("agreement"): [f"{len(f.scores)}/{len(models)}{' ≠' * f.disputed}" for f in shown],
    }
    columns |= {model: [finding.scores.get(model) for finding in shown] for model in models}
    bars = {
        model: st.column_config.ProgressColumn(
            model_title(model), format="%.2f", min_value=0, max_value=1
        )
        for model in models
    }
    st.dataframe(columns, column_config=bars, placeholder="")
    st.caption(say("table_note"))
