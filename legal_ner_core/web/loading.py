"""Models load once and serve every visitor. Nothing that a visitor types is kept here."""

import streamlit as st

from legal_ner_core.models.sources import named_sources
from legal_ner_core.models.titles import MODEL_TITLES
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.web import domain


def model_names() -> list[str]:
    """The papers' models in their usual order, then the user's own."""
    listed = named_sources(domain.chosen())
    return [name for name in dict.fromkeys([*MODEL_TITLES, *listed]) if name in listed]


def recognizer(model: str) -> Recognizer:
    return _load(model, domain.chosen(), repr(named_sources(domain.chosen())[model]))


@st.cache_resource(show_spinner=False)
def _load(model: str, domain_name: str, source: str) -> Recognizer:
    """`source` only keys the cache, so that a model which moves is loaded anew."""
    return Recognizer.load(model, domain_name)
