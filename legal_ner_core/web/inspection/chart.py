"""Show one figure, with how to read it and its downloads."""

import json
import re
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from legal_ner_core.models.titles import model_title
from legal_ner_core.web import choice, download, plots
from legal_ner_core.web.wording import say

IMAGE_FORMATS = ("SVG", "PNG")


def show_chart(name: str, figure: go.Figure, numbers: dict[str, Any], **settings: Any) -> None:
    """The figure and both its files name the model, and any layer and head, of `numbers`."""
    where = {part: numbers[part] for part in ("layer", "head") if part in numbers}
    title = [model_title(numbers["model"]), *(f"{say(part)} {n}" for part, n in where.items())]
    figure.update_layout(
        title={
            "text": plots.plain(" · ".join(title)),
            "font": {"size": 12, "weight": "normal"},
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 8},
        }
    )
    parts = [numbers["model"], name, *(f"{part}{n}" for part, n in where.items())]
    file = re.sub(r"[^\w.-]", "_", "-".join(parts))
    with st.container(border=True, key=f"view_{name}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(say(name), anchor=False)
            content = to_json(numbers).encode()
            download.offer(
                f"json_{name}", {say("download", format="JSON"): (f"{file}.json", content)}
            )
        st.caption(say(f"{name}_reading"))
        image_format, *_ = *choice.among("image_format", IMAGE_FORMATS), IMAGE_FORMATS[0]
        plots.show(name, figure, image_format.lower(), file, **settings)


def to_json(numbers: dict[str, Any]) -> str:
    """JSON has no infinity, so a value that is not finite becomes null."""
    return json.dumps(
        numbers,
        ensure_ascii=False,
        default=lambda array: np.where(np.isfinite(array), array, np.array(None)).tolist(),
    )
