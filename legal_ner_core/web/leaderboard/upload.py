"""Download a track, submit predictions, and remove a submission."""

import json

import streamlit as st

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard import submissions
from legal_ner_core.leaderboard.board import Board
from legal_ner_core.leaderboard.checks import checked_runs
from legal_ner_core.leaderboard.results import Predictions, score
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.web import download, frame, sharing
from legal_ner_core.web.wording import label_title, language, say


def show(board: Board) -> None:
    track = board.track
    st.subheader(say("step_download"), anchor=False)
    _explain_format(track)
    files = {
        say(f"download_{file.partition('.')[0]}"): (f"{track.name}-{file}", content)
        for file, content in track.downloads().items()
    }
    download.offer("track_files", files)
    st.subheader(say("step_upload"), anchor=False)
    try:
        _upload(track)
    except LegalNerError as error:
        frame.warn(error)
    _announce(board)
    if not sharing.is_shared():
        _removal(board)


def _explain_format(track: Track) -> None:
    """The example's offsets are made up, since the gold may be hidden."""
    st.caption(say("step_download_note"))
    entity = {"start": 3, "end": 5, "label": track.labels[0]}
    example = {"id": track.gold.documents[0].id, "entities": [entity]}
    st.code(json.dumps(example, ensure_ascii=False), None, wrap_lines=True)
    listed = (
        label
        if label_title(label) in (label, label.replace("_", " ").capitalize())
        else f"{label} ({label_title(label)})"
        for label in track.labels
    )
    st.caption(say("track_labels", labels=markdown_text(", ".join(listed))))


def _upload(track: Track) -> None:
    name = st.text_input(
        say("submission_name"), key="submission_name", width=500, persist_state="session"
    )
    runs = _check(track, files) if (files := _files(track)) else []
    asked = st.button(say("submit_now"), key="submit_now", type="primary", disabled=not runs)
    if asked and runs:
        st.session_state["stored"] = submissions.submit(track, name, *runs, sender=sharing.sender())
        st.rerun()


def _files(track: Track) -> list[tuple[str, bytes]]:
    """Several only on request: a corrected file must replace the faulty one, and not join it."""
    are_runs = st.toggle(say("several_runs"), key="several_runs")
    # A file that the browser turned away would leave the one before in place, so ours is the limit.
    most = limits.SUBMISSION_MEGABYTES.most
    label = say("submission_file", most=most)
    size = max(most, st.get_option("server.maxUploadSize"))
    if are_runs:
        key = f"runs_{track.name}"
        files = st.file_uploader(label, accept_multiple_files=True, max_upload_size=size, key=key)
    else:
        file = st.file_uploader(label, max_upload_size=size, key=f"predictions_{track.name}")
        files = [file] if file else []
    return sorted((file.name, file.getvalue()) for file in files)


def _check(track: Track, files: list[tuple[str, bytes]]) -> list[Predictions]:
    try:
        runs, notes = checked_runs(files, track)
    except LegalNerError as error:
        frame.warn(error)
        return []
    for note in notes:
        st.info(markdown_text(note.spoken(language())))
    named = markdown_text(files[0][0]) if len(files) == 1 else say("set_of_runs", count=len(files))
    if track.manifest.hidden:
        st.info(say("valid_hidden", file=named))
    else:
        report = score(track, *runs).mean
        strict, flat = report.strict.f1_in_words(), report.flat.f1_in_words()
        st.info(say("valid", file=named, strict=strict, flat=flat))
    return runs


def _announce(board: Board) -> None:
    number = st.session_state.pop("stored", None)
    for entry, placing in board.ranked("strict") if number else ():
        if entry.key == number:
            f1, rank = entry.report.strict.micro.f1, placing.place
            st.success(say("stored", number=number, f1=f1, rank=rank, count=len(board.entries)))


def _removal(board: Board) -> None:
    if numbers := {e.short_title: e.key for e in board.entries[::-1] if isinstance(e.key, int)}:
        with st.expander(say("removal")):
            title = st.selectbox(
                say("system"), list(numbers), None, placeholder="", key="removed", width=340
            )
            if st.button(say("remove"), key="remove", disabled=not title) and title:
                submissions.remove(numbers[title])
                st.rerun()
