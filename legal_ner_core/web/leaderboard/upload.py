"""Download a track, submit predictions, and remove a submission."""

import streamlit as st

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.leaderboard import submissions
from legal_ner_core.leaderboard.board import Board
from legal_ner_core.leaderboard.checks import checked_predictions
from legal_ner_core.leaderboard.results import Predictions, score
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.web import frame, sharing
from legal_ner_core.web.wording import say


def show(board: Board) -> None:
    track = board.track
    downloads = track.downloads()
    st.subheader(say("step_download"), anchor=False)
    st.caption(say("step_download_note"))
    with st.container(horizontal=True):
        for file, content in downloads.items():
            label = say(f"download_{file.partition('.')[0]}")
            st.download_button(label, content, f"{track.name}-{file}", on_click="ignore")
    st.subheader(say("step_upload"), anchor=False)
    try:
        _upload(track)
    except LegalNerError as error:
        frame.warn(error)
    _announce(board)
    if not sharing.is_shared():
        _removal(board)


def _upload(track: Track) -> None:
    name = st.text_input(say("submission_name"), key="submission_name", width=500)
    file = st.file_uploader(
        say("submission_file"),
        max_upload_size=max(1, limits.SUBMISSION_MEGABYTES.most),
        key=f"file_{track.name}",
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
        st.info(say("valid_hidden"))
    else:
        report = score(track, found).report
        st.info(say("valid", strict=report.strict.micro.f1, flat=report.flat.micro.f1))
    return found


def _announce(board: Board) -> None:
    number = st.session_state.pop("stored", None)
    for entry, standing in board.ranked("strict") if number else ():
        if entry.key == number:
            f1, rank = entry.report.strict.micro.f1, standing.rank
            st.success(say("stored", number=number, f1=f1, rank=rank, count=len(board.entries)))


def _removal(board: Board) -> None:
    if numbers := {e.title: e.key for e in board.entries[::-1] if isinstance(e.key, int)}:
        with st.expander(say("removal")):
            title = st.selectbox(
                say("system"), list(numbers), None, placeholder="", key="removed", width=340
            )
            if st.button(say("remove"), key="remove", disabled=not title) and title:
                submissions.remove(numbers[title])
                st.rerun()
