"""Everything the app says, in the visitor's language."""

import re
import tomllib
from pathlib import Path

import streamlit as st

from legal_ner_core.domains import LABELS
from legal_ner_core.errors import LegalNerError

LANGUAGES = {"zh": "中文", "en": "English"}
PHRASES = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))

MODEL_TITLES = {
    "sbener": "SBENER",
    "bocner": "BOCNER",
    "ddate": "DDATE",
    "bert-bilstm-attention": "BERT-BiLSTM-Attention-CRF",
}


def language() -> str:
    """The visitor's choice, or else their browser's."""
    by_browser = "zh" if (st.context.locale or "zh").startswith("zh") else "en"
    return st.session_state.setdefault("language", by_browser)


def say(key: str, **values: object) -> str:
    return PHRASES[key][language()].format(**values)


def label_title(label: str) -> str:
    if label not in LABELS:
        return label
    return LABELS[label].chinese if language() == "zh" else LABELS[label].english


def model_title(model: str) -> str:
    return MODEL_TITLES.get(model, model)


def error_text(error: LegalNerError) -> str:
    return error.chinese if language() == "zh" else str(error)


def verbatim(text: str) -> str:
    """For a name or a path in a widget that reads Markdown. Case text never goes into one."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
