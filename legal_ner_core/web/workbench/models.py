"""Which model reads new documents. Only a user who has listed one of her own is asked."""

import streamlit as st

from legal_ner_core.models.storage.sources import models_for_judgments, own_models
from legal_ner_core.models.titles import model_title
from legal_ner_core.web import choice, domain, loading
from legal_ner_core.web.wording import say


def show() -> None:
    if not (own := own_models()):
        return
    with st.container(horizontal=True):
        for name, models in own.items():
            offered = list(dict.fromkeys([models_for_judgments(name)[0], *models]))
            label = say("model_for_new_documents", domain=domain.title(name))
            choice.menu(loading.reader_choice(name), label, offered, model_title)
