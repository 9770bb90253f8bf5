"""A way on from a track whose data is not here."""

from collections.abc import Iterable

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.web import choice
from legal_ner_core.web.wording import say


def show(track: Track, tracks: Iterable[Track]) -> None:
    public = track.public_set
    about = {"title": public.title, "set": public.name} if public else {}
    cause = "public_set" if public else "documents" if track.is_bundled else "gold"
    st.info(say(f"absent_{cause}", **about))
    with st.container(horizontal=True):
        asked = public and st.button(say("fetch_set", **about), key="fetch", type="primary")
        for other in tracks:
            if other.manifest.domain == track.manifest.domain and other.has_data():
                label = say("go_to_track", track=markdown_text(other.name))
                st.button(label, on_click=choice.keep, args=("track", other.name))
    if public and asked:
        try:
            with st.spinner(say("fetch_set", **about)):
                public.fetch()
        except (LegalNerError, OSError):
            st.warning(say("fetch_set_failed", **about))
        else:
            st.rerun()
