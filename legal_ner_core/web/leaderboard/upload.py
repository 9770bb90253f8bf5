"""Download a track, submit predictions, and remove a submission."""

import json

import streamlit as st

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard import submissions
from legal_ner_core.leaderboard.board import Board
from legal_ner_core.leaderboard.checks import checked_predictions
from legal_ner_core.leaderboard.results import Predictions, score
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.web import download, frame, sharing
from legal_ner_core.web.wording import label_title, say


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
        if label_title(label).casefold() == label.replace("_", " ")
        else f"{label} ({label_title(label)})"
        for label in track.labels
    )
    st.caption(say("track_labels", labels=markdown_text(", ".join(listed))))


def _upload(track: Track) -> None:
    name = st.text_input(
        say("submission_name"), key="submission_name", width=500, persist_state="session"
    )
    # A file that the browser turned away would leave the one before in place, so ours is the limit.
    most = limits.SUBMISSION_MEGABYTES.most
    file = st.file_uploader(
        say("submission_file", most=most),
        max_upload_size=max(most, st.get_option("server.maxUploadSize")),
        key=f"predictions_{track.name}",
    )
    found = _check(track, file.getvalue(), file.name) if file else None
    asked = st.button(say("submit_now"), key="submit_now", type="primary", disabled=found is None)
    if asked and found is not None:
        st.session_state["stored"] = submissions.submit(track, name, found, sharing.sender())
        st.rerun()


def _check(track: Track, content: bytes, file_name: str) -> Predictions | None:
    try:
        found, ill_formed_runs = checked_predictions(content, file_name, track)
    except LegalNerError as error:
        frame.warn(error)
        return None
    if ill_formed_runs:
        st.info(say("ill_formed", count=ill_formed_runs))
    if track.manifest.hidden:
        st.info(say("valid_hidden", file=markdown_text(file_name)))
    else:
        report = score(track, found).report
        strict, flat = report.strict.micro.f1, report.flat.micro.f1
        st.info(say("valid", file=markdown_text(file_name), strict=strict, flat=flat))
    return found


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
