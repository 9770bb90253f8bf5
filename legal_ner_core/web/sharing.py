"""Whether the visitor may be someone other than this computer's user."""

import streamlit as st

from legal_ner_core.limits import LOOPBACK

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-Ip")


def is_shared() -> bool:
    listens_beyond_loopback = st.get_option("server.address") not in LOOPBACK
    return listens_beyond_loopback or any(map(st.context.headers.get, _PROXY_HEADERS))


def sender() -> str | None:
    """The address that a shared app counts uploads by."""
    return (st.context.ip_address or "loopback") if is_shared() else None
