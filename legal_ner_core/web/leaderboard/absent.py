"""A way on from a track whose data is not here."""

from collections.abc import Iterable

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import cailie
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.web import choice
from legal_ner_core.web.wording import say


def show(track: Track, tracks: Iterable[Track]) -> None:
    cause = "cailie" if track.is_cailie else "documents" if track.is_bundled else "gold"
    st.info(say(f"absent_{cause}"))
    with st.container(horizontal=True):
        asked = track.is_cailie and st.button(say("fetch_cailie"), key="fetch", type="primary")
        for other in tracks:
            if other.manifest.domain == track.manifest.domain and other.has_data():
                label = say("go_to_track", track=markdown_text(other.name))
                st.button(label, on_click=choice.keep, args=("track", other.name))
    if asked:
        try:
            with st.spinner(say("fetch_cailie")):
                cailie.fetch(cailie.URL)
        except (LegalNerError, OSError):
            st.warning(say("fetch_cailie_failed"))
        else:
            st.rerun()
