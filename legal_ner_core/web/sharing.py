"""Whether the visitor may be someone other than this computer's user."""

from pathlib import Path

import streamlit as st

from legal_ner_core import paths
from legal_ner_core.limits import LOOPBACK

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-Ip")


def is_shared() -> bool:
    names = {st.get_option("server.address"), *st.get_option("server.allowedHosts")}
    return not names <= set(LOOPBACK) or any(map(st.context.headers.get, _PROXY_HEADERS))


def sender() -> str | None:
    """The address that a shared app counts uploads by."""
    return (st.context.ip_address or "loopback") if is_shared() else None


def without_folders(message: str) -> str:
    """Where the host keeps its files is no visitor's business."""
    folders = (
        paths.data_folder(),
        paths.encoders_folder(),
        paths.leaderboard_folder(),
        paths.user_sources_file().parent,
        paths.ROOT,
        Path.home(),
    )
    for folder in sorted(folders, key=lambda folder: -len(folder.parts)):
        if len(folder.parts) > 1:
            message = message.replace(str(folder), "…")
    return message
