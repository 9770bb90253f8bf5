"""Models load once and serve every visitor. Nothing that a visitor types is kept here."""

import logging
from functools import partial

import streamlit as st

from legal_ner_core.errors import Fault, LegalNerError, UnavailableError
from legal_ner_core.models.storage.sources import models_for_judgments, named_sources, own_models
from legal_ner_core.models.titles import MODEL_TITLES, model_title
from legal_ner_core.reader import check_reads_judgments
from legal_ner_core.recognizer import Recognizer, first_available
from legal_ner_core.web import choice, domain
from legal_ner_core.web.wording import error_text, say


def model_names() -> list[str]:
    """The built-in models in their usual order, then the user's own."""
    listed = named_sources(domain.chosen())
    return [name for name in dict.fromkeys([*MODEL_TITLES, *listed]) if name in listed]


def recognizer(model: str) -> Recognizer:
    return _of_domain(model, domain.chosen())


def reader_choice(domain_name: str) -> str:
    return f"reader_{domain_name}"


def best_recognizer(domain_name: str) -> Recognizer:
    """The visitor's choice, or else the commands' for a judgment. The other pages share it."""
    load = partial(_of_domain, domain_name=domain_name)
    own = own_models().get(domain_name, ())
    for model in choice.among(reader_choice(domain_name), own):
        check_reads_judgments(load(model), domain_name)
        return load(model)
    best, lacking = first_available(models_for_judgments(domain_name), load)
    if lacking and not best.needs_encoder:
        st.session_state["without_encoder"] = best.name, Fault(str(lacking), lacking.chinese)
    return best


def say_if_without_encoder() -> None:
    """It stays for the visit, as do the documents that the lesser model has read."""
    if noted := st.session_state.get("without_encoder"):
        model, cause = noted
        st.warning(say("without_encoder", model=model_title(model)))
        with st.expander(say("how_to_get_encoder")):
            st.text(error_text(LegalNerError(*cause)))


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
