"""Files and pasted text become cases. A bad file is named, and stops no other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from secrets import token_hex

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import court
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.reader import Reader, parts_of
from legal_ner_core.review.case import Case
from legal_ner_core.review.saved import Review
from legal_ner_core.text.checks import check_readable
from legal_ner_core.web import frame, loading
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.example import JUDGMENT

Progress = Callable[[float], object]

_READER = Reader(loading.best_recognizer)


def show() -> None:
    left, right = st.columns(2)
    files = left.file_uploader(
        say("drop_files"),
        accept_multiple_files=True,
        key=desk().uploads_key,
        max_upload_size=limits.FILE.most,
    )
    pasted = right.text_area(say("or_paste"), height=68, key="text", persist_state="session")
    with right.container(horizontal=True, vertical_alignment="center"):
        asked = st.button(say("find"), key="find", type="primary")
        example = st.button(say("try_example"), key="example", type="tertiary")
    if files:
        _take_files(files)
    elif example:
        _take_text(say("fictional_example"), JUDGMENT)
    elif asked or st.session_state.pop("read_pasted", False):
        _take_text(say("pasted_text"), pasted)


def read_again(case: Case, domain: str) -> Case:
    """What a person marked stays, if the other domain has its label."""
    (found,) = _READER.find([case.text], domain)
    labels = loading.best_recognizer(domain).labels
    again = replace(case, **found._asdict()).without(case.deleted)
    for entity in case.entities:
        if entity.confirmed and entity.label in labels:
            again = again.labelled([entity.span], entity.label)
    return again


def _add(name: str, text: str, progress: Progress) -> int:
    """Gives the place of the first judgment in the text."""
    check_readable(text)
    parts, places = parts_of(name, text), []
    for done, part in enumerate(parts):
        progress(done / len(parts))
        (found,) = _READER.find([part.text])
        places.append(desk().add(Case(part.name, part.text, *found)))
    return places[0]


def _take_text(name: str, text: str) -> None:
    desk().failures = []
    try:
        bar = partial(st.progress(0.0).progress, text=say("reading_file", name=name))
        desk().turn_to(_add(name, text, bar))
    except LegalNerError as error:
        desk().failures.append(error)
    st.rerun()


def _take_files(files: list[UploadedFile]) -> None:
    """A click interrupts the page, which then goes on with the files that are not yet read."""
    try:
        limits.UPLOADS.check(len(files), say("the_upload"))
    except LegalNerError as error:
        frame.warn(error)
        return
    if not desk().uploads_read:
        desk().failures = []
    bar, first_new = st.progress(0.0), len(desk().cases)
    for done, file in enumerate(files):

        def progress(share: float, done: int = done, name: str = file.name) -> None:
            bar.progress((done + share) / len(files), say("reading_file", name=markdown_text(name)))

        if file.file_id not in desk().uploads_read:
            progress(0)
            try:
                _take_file(file, progress)
            except LegalNerError as error:
                desk().failures.append(_naming(error, file.name))
            desk().uploads_read.add(file.file_id)
    if len(desk().cases) > first_new:
        desk().turn_to(first_new)
    desk().uploads_key, desk().uploads_read = token_hex(), set()
    st.rerun()


def _take_file(file: UploadedFile, progress: Progress) -> None:
    limits.FILE.check(file.size, file.name)
    if not file.name.lower().endswith(".json"):
        _add(file.name, court.text_of(file.getvalue(), file.name), progress)
        return
    review = Review.parse(decode(file.getvalue(), file.name), file.name)
    for case in review.cases:
        place = desk().add(case)
        desk().saved.append(replace(case, name=desk().cases[place].name))
    if any(review.thresholds):
        desk().thresholds = list(review.thresholds)


def _naming(error: LegalNerError, name: str) -> LegalNerError:
    if name in str(error):
        return error
    return LegalNerError(f"{name}: {error}", f"{name}：{error.chinese}")
