"""Files and pasted text become cases. A bad file is named, and stops no other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from secrets import token_hex

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.batches import is_batch
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.formats.rows import ColumnNeededError
from legal_ner_core.formats.unpacking import checked, documents_in
from legal_ner_core.reader import Reader, results_for
from legal_ner_core.reports.sources import case_of
from legal_ner_core.review.case import Case
from legal_ner_core.review.saved import Review
from legal_ner_core.text.checks import check_readable
from legal_ner_core.web import frame, loading
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.example import JUDGMENT

Progress = Callable[[float], object]

_READER = Reader(loading.best_recognizer, drafts=True)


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
    for name, table in list(_waiting().items()):
        _ask_for_column(name, table)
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


def _add(document: Filed, progress: Progress) -> int:
    """Gives the place of the first judgment in the text."""
    name = f"{document.id} (OCR)" if document.ocr else document.id
    parts, places = results_for(replace(document, id=name)), []
    for done, part in enumerate(parts):
        progress(done / len(parts))
        (found,) = _READER.find([part.text])
        own = document.part(*part)
        case = replace(case_of(own, found), rules=desk().rules, word_file=own.word_file)
        places.append(desk().add(case))
    return places[0]


def _take_text(name: str, text: str) -> None:
    desk().failures = []
    try:
        check_readable(text)
        bar = partial(st.progress(0.0).progress, text=say("reading_file", name=name))
        desk().turn_to(_add(Filed(name, text), bar))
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
                _take_file(file.name, file.getvalue(), progress)
            except LegalNerError as error:
                desk().failures.append(_naming(error, file.name))
            desk().uploads_read.add(file.file_id)
    if len(desk().cases) > first_new:
        desk().turn_to(first_new)
    desk().uploads_key, desk().uploads_read = token_hex(), set()
    st.rerun()


def _take_file(name: str, content: bytes, progress: Progress) -> None:
    limits.FILE.check(len(content), name)
    if is_batch(content, name) and b'"format_version"' in content.replace(b"\0", b""):
        _open_review(Review.parse(decode(content, name), name))
    else:
        _take_documents(name, list(documents_in(name, content)), progress)


def _take_documents(name: str, items: list[Filed | Failure], progress: Progress) -> None:
    limits.OPEN_DOCUMENTS.check(sum(isinstance(item, Filed) for item in items), name)
    for done, item in enumerate(items):

        def own(share: float, done: int = done) -> None:
            progress((done + share) / len(items))

        if isinstance(item, Filed):
            try:
                _add(item, own)
            except LegalNerError as error:
                desk().failures.append(_naming(error, item.id))
        elif isinstance(item.error, ColumnNeededError):
            _waiting()[item.error.table] = item.error
            desk().failures.append(LegalNerError.saying("column_awaited", name=item.error.table))
        else:
            desk().failures.append(LegalNerError(*item.fault()))


def _waiting() -> dict[str, ColumnNeededError]:
    """The tables whose column of text a person has yet to choose."""
    return st.session_state.setdefault("waiting_tables", {})


def _ask_for_column(name: str, table: ColumnNeededError) -> None:
    question = say("column_question", name=markdown_text(name))
    column = st.radio(
        question, table.columns, None, markdown_text, f"column_{name}", horizontal=True
    )
    if column is None:
        return
    awaited = str(LegalNerError.saying("column_awaited", name=name))
    desk().failures = [failure for failure in desk().failures if str(failure) != awaited]
    bar, first_new = st.progress(0.0), len(desk().cases)
    try:
        _take_documents(name, list(checked(table.resume(column), name)), bar.progress)
    except LegalNerError as error:
        desk().failures.append(error)
    del _waiting()[name]
    if len(desk().cases) > first_new:
        desk().turn_to(first_new)
    st.rerun()


def _open_review(review: Review) -> None:
    for case in review.cases:
        place = desk().add(case)
        desk().saved.append(replace(case, name=desk().cases[place].name))
        desk().rules = replace(case.rules, policy=desk().rules.policy)
    if any(review.thresholds):
        desk().thresholds = list(review.thresholds)


def _naming(error: LegalNerError, name: str) -> LegalNerError:
    return error if name in str(error) else LegalNerError(*Failure(error, name).fault())
