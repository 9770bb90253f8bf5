"""Choose a track and a section."""

from collections.abc import Mapping
from typing import get_args

import streamlit as st

from legal_ner_core.evaluation.scores import View
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard.board import Board, open_board
from legal_ner_core.leaderboard.tracks import Track, all_tracks
from legal_ner_core.models.storage.sources import sources_by_domain
from legal_ner_core.web import domain, frame
from legal_ner_core.web.leaderboard import duel, mistakes, ranking, upload
from legal_ner_core.web.wording import language, say

_SECTIONS = ("ranking", "duel", "mistakes", "submit")


def show() -> None:
    with frame.page("leaderboard"):
        tracks = all_tracks()
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            name = _choose_track(tracks)
            offered = [s for s in _SECTIONS if s != "mistakes" or not tracks[name].manifest.hidden]
            section = st.segmented_control(
                say("section"),
                offered,
                default=offered[0],
                required=True,
                format_func=say,
                key="section",
            )
            view = _choose_view() if section in ("ranking", "duel") else "strict"
        board = open_board(tracks[name])
        _describe(board)
        if section == "submit":
            upload.show(board)
        elif not board.entries:
            st.info(say("no_rows"))
        elif section == "duel":
            duel.show(board, view)
        elif section == "mistakes":
            mistakes.show(board)
        else:
            ranking.show(board, view)


def _choose_track(tracks: Mapping[str, Track]) -> str:
    """A host's track may be of a domain that has no model, so that domain is offered here too."""
    domains = {name: track.manifest.domain for name, track in tracks.items()}
    domain.selector([*sources_by_domain(), *domains.values()], "visible")
    names = [name for name in tracks if domains[name] == domain.chosen()]
    if not names:
        st.info(say("no_tracks"))
        st.stop()
    if st.session_state.get("track") not in names:
        st.session_state["track"] = next((n for n in names if n.endswith("-test")), names[0])
    return st.selectbox(say("track"), names, key="track", width=200, persist_state="session")


def _choose_view() -> View:
    chosen: View | None = st.segmented_control(
        say("spans"),
        get_args(View),
        default="strict",
        required=True,
        format_func=lambda view: say(f"spans_{view}"),
        key="spans",
        persist_state="session",
    )
    return chosen or "strict"


def _describe(board: Board) -> None:
    manifest = board.track.manifest
    labels = (language() == "zh" and manifest.labelled_by_chinese) or manifest.labelled_by
    gold = say("gold_hidden", most=manifest.daily_limit) if manifest.hidden else say("gold_public")
    st.caption(say("about_track", labels=markdown_text(labels), gold=gold))
    if board.unscored:
        st.info(say("unscored", count=board.unscored))
