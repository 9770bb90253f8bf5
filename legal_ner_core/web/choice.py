"""A choice that follows the visitor from page to page."""

from collections.abc import Callable, Sequence
from typing import Literal

import streamlit as st


def lasting_choice(
    label: str,
    options: Sequence[str],
    title: Callable[[str], str],
    key: str,
    label_visibility: Literal["visible", "collapsed"] = "visible",
) -> str:
    held = st.session_state.get(key)
    # Set on every run, because a browser that leaves a half-drawn page sends an empty choice.
    st.session_state[key] = chosen = held if held in options else options[0]
    st.segmented_control(
        label,
        options,
        format_func=title,
        key=key,
        required=True,
        label_visibility=label_visibility,
        persist_state="session",
    )
    return str(chosen)
