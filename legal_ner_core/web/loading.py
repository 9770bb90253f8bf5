"""Models load once and serve every visitor. Nothing that a visitor types is kept here."""

import logging
from contextlib import suppress

import streamlit as st

from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.models.titles import MODEL_TITLES
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.web import domain


def model_names() -> list[str]:
    """The built-in models in their usual order, then the user's own."""
    listed = named_sources(domain.chosen())
    return [name for name in dict.fromkeys([*MODEL_TITLES, *listed]) if name in listed]


def recognizer(model: str) -> Recognizer:
    return _of_domain(model, domain.chosen())


def best_recognizer(domain_name: str) -> Recognizer:
    """As `Recognizer.load` chooses it, but shared with the other pages."""
    *preferred, last = named_sources(domain_name)
    for model in preferred:
        with suppress(UnavailableError):
            return _of_domain(model, domain_name)
    return _of_domain(last, domain_name)


def _of_domain(model: str, domain_name: str) -> Recognizer:
    return _load(model, domain_name, repr(named_sources(domain_name)[model]))


@st.cache_resource(show_spinner=False)
def _load(model: str, domain_name: str, source: str) -> Recognizer:
    """`source` only keys the cache, so that a model which moves is loaded anew."""
    try:
        return Recognizer.load(model, domain_name)
    except LegalNerError:
        raise
    except Exception as error:  # One model's failure must not stop another.
        logging.getLogger(__name__).exception("%s could not be loaded.", model)
        kind = type(error).__name__
        raise UnavailableError.saying("model_failed_to_load", model=model, kind=kind) from error
