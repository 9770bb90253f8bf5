"""The phrases in the visitor's language."""

import streamlit as st

from legal_ner_core.domains import LABELS
from legal_ner_core.errors import LegalNerError
from legal_ner_core.web import choice, sharing
from legal_ner_core.wording import Language, phrase

LANGUAGES: dict[Language, str] = {"zh": "中文", "en": "English"}


def language() -> Language:
    """The visitor's choice, or else their browser's."""
    usual: Language = "zh" if (st.context.locale or "zh").startswith("zh") else "en"
    return next(iter(choice.among("language", LANGUAGES)), usual)


def say(key: str, **values: object) -> str:
    return phrase(key, language(), **values)


def label_title(label: str) -> str:
    if label not in LABELS:
        return label
    return LABELS[label].chinese if language() == "zh" else LABELS[label].english


def error_text(error: LegalNerError) -> str:
    text = error.chinese if language() == "zh" else str(error)
    return sharing.without_folders(text) if sharing.is_shared() else text
