"""The compare page."""

from collections.abc import Mapping, Sequence

import streamlit as st

from legal_ner_core import limits
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.titles import model_title
from legal_ner_core.text.checks import check_readable
from legal_ner_core.web import (
    choice,
    domain,
    download,
    facts,
    frame,
    highlights,
    loading,
    marks,
    navigation,
    readings,
)
from legal_ner_core.web.comparison import Comparison, Finding, Result
from legal_ner_core.web.examples import examples_of, is_example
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
        comparison = _compare(text, _left_out(text, models), retry=asked)
        shown = _highlights(comparison)
        if comparison.findings:
            _table(comparison, shown)


def _inputs() -> tuple[str, list[str], bool]:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="for_clerks"):
        st.markdown(say("files_go_to_workbench"))
        st.page_link(navigation.PAGES["workbench"], label=say("open_a_file"))
    text = frame.case_text(height=140)
    with st.container(horizontal=True, vertical_alignment="center"):
        if examples := examples_of(domain.chosen()):
            st.caption(say("examples"), width="content")
        for name, example in examples.items():
            st.button(say(name), key=name, on_click=_put_in_box, args=(example,))
        if (own := st.session_state.get("own_text", text)) != text:
            label = say("restore_text")
            st.button(label, key="restore", type="tertiary", on_click=_put_in_box, args=(own,))
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = st.button(say("find"), key="find", type="primary")
        if st.button(say("send_to_workbench"), key="send"):
            st.session_state["read_pasted"] = bool(text)
            navigation.go("workbench")
        names = loading.model_names()
        chosen = choice.pills(
            f"models_{domain.chosen()}",
            say("models"),
            names,
            lambda name: markdown_text(model_title(name)),
            default=names,
            label_visibility="collapsed",
        )
    return text, [name for name in names if name in chosen], asked


def _put_in_box(text: str) -> None:
    """The visitor's own text is set aside, to be brought back."""
    if (pasted := st.session_state.get("text")) and not is_example(pasted):
        st.session_state["own_text"] = pasted
    st.session_state["text"] = text


def _left_out(text: str, models: Sequence[str]) -> dict[str, frozenset[int]]:
    """For each model, the sentences that it is not to read."""
    narrow = [model for model in models if facts.knows_only_facts(model, domain.chosen())]
    others = facts.other_sentences(text) if narrow else frozenset()
    if others:
        notice = st.empty()
        reads_all = choice.switch("read_all", say("read_all"))
        titles = markdown_text(", ".join(map(model_title, narrow)))
        if reads_all:
            notice.warning(say("beyond_facts", models=titles))
            others = frozenset()
        else:
            notice.info(say("facts_only", models=titles, count=len(others)))
    return {model: others if model in narrow else frozenset() for model in models}


def _compare(text: str, models: Mapping[str, frozenset[int]], retry: bool) -> Comparison:
    """Run only the models that have not yet read this text, and show each column as it is ready."""
    outcomes = readings.outcomes(text)

    def is_due(model: str) -> bool:
        if isinstance(outcome := outcomes.get(model), Result):
            return outcome.left_out != models[model]
        return outcome is None or retry

    waiting = list(filter(is_due, models))
    progress, preview = st.empty(), st.empty()

    def so_far() -> Comparison:
        return Comparison(text, {m: None if m in waiting else outcomes[m] for m in models})

    def announce(doing: str) -> None:
        progress.progress(1 - len(waiting) / len(models), doing)

    for model in readings.read(text, {m: models[m] for m in waiting}, announce):
        waiting.remove(model)
        if waiting:
            with preview.container(key=f"preview_{len(waiting)}"):
                partial = so_far()
                grid = highlights.grid(partial, partial.findings, every_sentence=True)
                marks.show(data=grid, key=f"grid_{len(waiting)}")
    progress.empty()
    preview.empty()
    return so_far()


def _highlights(comparison: Comparison) -> list[Finding]:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(say("highlights"), anchor=False)
        only_disputed = choice.switch("only_disputed", say("only_disagreements"))
        found = sorted({finding.entity.label for finding in comparison.findings})
        labels = choice.several(
            "labels", say("types"), found, label_title, say("all_types"), "collapsed"
        )
        if comparison.findings:
            files = {
                say("download", format=form): (f"entities.{form.lower()}", content())
                for form, content in (("CSV", comparison.to_csv), ("JSONL", comparison.to_jsonl))
            }
            download.offer("entity_files", files)
    shown = comparison.filtered(labels, only_disputed)
    if comparison.results and not shown:
        st.info(say("nothing_to_show" if comparison.findings else "nothing_found"))
    st.caption(say("click_to_inspect"))
    every_sentence = not only_disputed or not comparison.results
    grid = highlights.grid(comparison, shown, every_sentence, st.session_state.pop("left_at", None))
    if clicked := marks.show(data=grid, key="grid", on_entity_change=lambda: None).entity:
        choice.keep("model", clicked["model"])
        st.session_state["clicked"] = clicked
        navigation.go("inside")
    return shown


def _table(comparison: Comparison, shown: Sequence[Finding]) -> None:
    st.subheader(say("table"), anchor=False)
    models = list(comparison.results)
    columns: dict[str, list[object]] = {
        say("sentence"): [finding.sentence for finding in shown],
        say("entity"): [finding.entity.text for finding in shown],
        say("type"): [label_title(finding.entity.label) for finding in shown],
        say("agreement"): [
            f"{len(f.scores)}/{comparison.readers(f.sentence)}{' ≠' * f.disputed}" for f in shown
        ],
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
