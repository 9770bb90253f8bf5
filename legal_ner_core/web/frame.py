"""What every page has. A visit may start on any page, so each sets itself up through this."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.storage.sources import kinds_of_documents
from legal_ner_core.web import choice, domain, navigation
from legal_ner_core.web.wording import LANGUAGES, error_text, language, say

ASSETS = navigation.ASSETS


@contextmanager
def page(name: str) -> Iterator[None]:
    # An emoji or a Material icon would make the browser fetch the tab's icon from another host.
    icon = (ASSETS / "icon.svg").read_text("utf-8")
    st.set_page_config(f"{say(name)} · legal-ner", icon, layout="wide")
    st.html(ASSETS / "page.css")
    if language() == "zh":
        st.html(ASSETS / "chinese.css")
    navigation.follow_link()
    _header(name)
    try:
        yield
    except LegalNerError as error:
        warn(error)
    except Exception as error:
        log(error)
        st.error(say("unexpected"))
    navigation.show_address()


def log(error: Exception) -> None:
    """The message could quote the case, so the log gets only the kind of error and its place."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s\n%s", type(error).__name__, place)


def warn(error: LegalNerError) -> None:
    st.warning(markdown_text(error_text(error)).replace("\n  ", "\n- "))


def _header(name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("legal-ner", anchor=False, width="content")
        for title, script in navigation.PAGES.items():
            st.page_link(script, label=say(title))
        st.space("stretch")
        titles = LANGUAGES.__getitem__
        choice.buttons("language", say("language"), [*LANGUAGES], titles, language(), "collapsed")
    st.caption(say(f"{name}_intro", private=say("private")))


def case_text(height: int) -> str:
    """The text box and its domain, which follow the visitor from page to page."""
    domain.selector(kinds_of_documents(), "collapsed")
    return st.text_area(
        say("case_text"),
        placeholder=say("paste_here" if domain.chosen() == "theft" else "paste_any_here"),
        height=height,
        key="text",
        label_visibility="collapsed",
        persist_state="session",
    )
