"""Show one figure, with how to read it and its downloads."""

import json
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from legal_ner_core.web import plots
from legal_ner_core.web.wording import say


def show_chart(name: str, figure: go.Figure, numbers: dict[str, Any], **events: Any) -> None:
    with st.container(border=True, key=f"view_{name}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(say(name), anchor=False)
            st.download_button(
                say("download", format="JSON"),
                lambda: to_json(numbers),
                f"{name}.json",
                mime="application/json",
                on_click="ignore",
                key=f"json_{name}",
            )
        st.caption(say(f"{name}_reading"))
        plots.show(name, figure, st.session_state["image_format"].lower(), **events)


def to_json(numbers: dict[str, Any]) -> str:
    """JSON has no infinity, so a value that is not finite becomes null."""
    return json.dumps(
        numbers,
        ensure_ascii=False,
        default=lambda array: np.where(np.isfinite(array), array, np.array(None)).tolist(),
    )
