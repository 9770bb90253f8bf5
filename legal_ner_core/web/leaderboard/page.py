"""Choose a track and a section."""

from collections.abc import Mapping
from typing import get_args

import streamlit as st

from legal_ner_core.evaluation.scores import View
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard.board import Board, open_board
from legal_ner_core.leaderboard.tracks import Track, all_tracks, broken_tracks
from legal_ner_core.models.storage.sources import kinds_of_documents
from legal_ner_core.web import choice, domain, frame
from legal_ner_core.web.leaderboard import absent, duel, mistakes, ranking, upload
from legal_ner_core.web.wording import language, say

_SECTIONS = ("ranking", "duel", "mistakes", "submit")


def show() -> None:
    with frame.page("leaderboard"):
        tracks = all_tracks()
        for name in broken_tracks():
            st.warning(say("broken_track", track=markdown_text(name)))
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            track = _choose_track(tracks)
            offered = [s for s in _SECTIONS if s != "mistakes" or not track.manifest.hidden]
            section = choice.buttons("section", say("section"), offered, say)
            view = _choose_view() if section in ("ranking", "duel") else "strict"
        board = open_board(track)
        _describe(board)
        if section in ("mistakes", "submit") and not track.has_data():
            absent.show(track, tracks.values())
        elif section == "submit":
            upload.show(board)
        elif not board.entries:
            st.info(say("no_rows"))
        elif section == "duel":
            duel.show(board, view)
        elif section == "mistakes":
            mistakes.show(board)
        else:
            ranking.show(board, view)


def _choose_track(tracks: Mapping[str, Track]) -> Track:
    """A host's track may be of a domain that has no model, so that domain is offered here too."""
    domains = {name: track.manifest.domain for name, track in tracks.items()}
    if choice.held("domain") is None and (linked := choice.among("track", tracks)):
        st.session_state["domain"] = domains[linked[0]]
    domain.selector([*kinds_of_documents(), *domains.values()], "visible")
    names = [name for name in tracks if domains[name] == domain.chosen()]
    if not names:
        st.info(say("no_tracks"))
        st.stop()
    usual = next((name for name in names if name.endswith("-test")), None)
    return tracks[choice.menu("track", say("track"), names, default=usual, width=200)]


def _choose_view() -> View:
    return choice.buttons("spans", say("spans"), get_args(View), lambda view: say(f"spans_{view}"))


def _describe(board: Board) -> None:
    manifest = board.track.manifest
    labels = (language() == "zh" and manifest.labelled_by_chinese) or manifest.labelled_by
    gold = say("gold_hidden", most=manifest.daily_limit) if manifest.hidden else say("gold_public")
    st.caption(say("about_track", labels=markdown_text(labels), gold=gold))
    if board.unscored:
        st.info(say("unscored", count=board.unscored))
    for number in board.damaged:
        st.warning(say("submission_damaged", number=number))
    if board.has_few_blocks:
        st.warning(say("few_blocks", count=board.blocks))
