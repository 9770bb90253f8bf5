"""Files and pasted text become cases. A bad file is named, and stops no other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from secrets import token_hex

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from legal_ner_core import limits
from legal_ner_core.casework.review import Case, Review
from legal_ner_core.casework.roles import set_apart
from legal_ner_core.document import Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import court
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.models.storage.sources import sources_by_domain
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.checks import check_readable, has_chinese
from legal_ner_core.text.sentences import sentence_spans
from legal_ner_core.web import domain, frame, loading
from legal_ner_core.web.examples import examples_of
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench.desk import desk

_CHARACTERS_PER_UPDATE = 3000

Progress = Callable[[float], object]


def show() -> None:
    domain.selector(sources_by_domain(), "collapsed")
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
    elif asked or example:
        examples = examples_of(domain.chosen())
        text = examples.get("example_several", next(iter(examples.values()))) if example else pasted
        _take_text(say("fictional_example" if example else "pasted_text"), text)


def read_case(name: str, text: str, its_domain: str, progress: Progress) -> Case:
    """Masking needs every person and place, which only the ruling model is sure to label."""
    check_readable(text)
    domains = [its_domain] if its_domain in ("ruling", "food") else [its_domain, "ruling"]

    def read(turn: int) -> list[Entity]:
        recognizer = loading.best_recognizer(domains[turn])
        return list(
            _entities(recognizer, text, lambda done: progress((turn + done) / len(domains)))
        )

    entities, bystanders = set_apart(text, read(0))
    if len(domains) > 1:
        bystanders = (*(e for e in read(1) if e.label in ("person", "place")), *bystanders)
    return Case(name=name, text=text, domain=its_domain, entities=entities, bystanders=bystanders)


def _entities(recognizer: Recognizer, text: str, progress: Progress) -> Iterator[Entity]:
    """Sentences are read alone, so reading a few at a time changes nothing."""
    start = 0
    for _, end in (spans := sentence_spans(text)):
        if end - start >= _CHARACTERS_PER_UPDATE or end == spans[-1][1]:
            if has_chinese(passage := text[start:end]):
                (found,) = recognizer.extract_many([passage], context=False)
                yield from (replace(e, start=e.start + start, end=e.end + start) for e in found)
            progress(end / len(text))
            start = end


def _take_text(name: str, text: str) -> None:
    desk().failures = []
    try:
        bar = partial(st.progress(0.0).progress, text=say("reading_file", name=name))
        bar(0.0)
        desk().add(read_case(name, text, domain.chosen(), bar))
        desk().turn_to(len(desk().cases) - 1)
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
        text = court.text_of(file.getvalue(), file.name)
        desk().add(read_case(file.name, text, domain.chosen(), progress))
        return
    review = Review.parse(decode(file.getvalue(), file.name), file.name)
    for case in review.cases:
        desk().add(case)
    if any(review.thresholds):
        desk().thresholds = list(review.thresholds)


def _naming(error: LegalNerError, name: str) -> LegalNerError:
    if name in str(error):
        return error
    return LegalNerError(f"{name}: {error}", f"{name}：{error.chinese}")
