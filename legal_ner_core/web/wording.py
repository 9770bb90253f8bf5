"""The phrases in the visitor's language."""

import streamlit as st

from legal_ner_core.domains import LABELS
from legal_ner_core.errors import LegalNerError
from legal_ner_core.wording import Language, phrase

LANGUAGES = {"zh": "中文", "en": "English"}


def language() -> Language:
    """The visitor's choice, or else their browser's."""
    if not st.session_state.get("language"):
        is_chinese = (st.context.locale or "zh").startswith("zh")
        st.session_state["language"] = "zh" if is_chinese else "en"
    return st.session_state["language"]


def say(key: str, **values: object) -> str:
    return phrase(key, language(), **values)


def label_title(label: str) -> str:
    if label not in LABELS:
        return label
    return LABELS[label].chinese if language() == "zh" else LABELS[label].english


def error_text(error: LegalNerError) -> str:
    return error.chinese if language() == "zh" else str(error)
