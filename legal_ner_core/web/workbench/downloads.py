"""Everything that a clerk can leave with. Each file is made when it is asked for."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.masking.cautions import bars_to_publication
from legal_ner_core.reports.cases import defendant_sheet, entity_sheet, summary_sheet
from legal_ner_core.reports.drafts import Draft
from legal_ner_core.reports.offences import family_sheets, offence_sheet
from legal_ner_core.reports.record_lines import doubt_sheet, record_sheet
from legal_ner_core.reports.sheet import Sheet, workbook
from legal_ner_core.reports.word import report_docx
from legal_ner_core.review.case import Case
from legal_ner_core.review.saved import Review
from legal_ner_core.web.palette import label_colour
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.wording import Language, phrase


def show() -> None:
    cases, tongue, thresholds = desk().cases, language(), desk().thresholds
    documents = [case.document for case in cases]
    summary = partial(summary_sheet, thresholds=thresholds)

    def sheets() -> list[Sheet]:
        rest = (
            sheet(cases, tongue) for sheet in (summary, defendant_sheet, record_sheet, doubt_sheet)
        )
        return [entity_sheet(cases, tongue), *family_sheets(cases, tongue), *rest]

    def csv(sheet: Callable[[Sequence[Case], Language], Sheet]) -> Callable[[], bytes]:
        return lambda: exports.to_csv(sheet(cases, tongue).plain(tongue))

    groups: dict[str, dict[str, Callable[[], bytes]]] = {
        "for_the_file": {
            "cases.xlsx": lambda: workbook(sheets(), tongue),
            "report.docx": lambda: report_docx(cases, tongue, label_colour, thresholds),
            "defendants.csv": csv(defendant_sheet),
            "offences.csv": csv(offence_sheet),
            "entities.csv": csv(entity_sheet),
        },
        "for_publication": {"drafts.zip": lambda: _drafts(cases, tongue)},
        "for_training": {
            "entities.jsonl": lambda: exports.to_jsonl(map(exports.span_record, documents)),
            "label-studio.json": lambda: _as_json(list(map(exports.label_studio_task, documents))),
            "doccano.jsonl": lambda: exports.to_jsonl(map(exports.doccano_record, documents)),
        },
    }
    st.caption(say("downloads_cover", count=len(cases)))
    for column, (group, files) in zip(st.columns(3), groups.items(), strict=True):
        column.subheader(say(group), anchor=False)
        column.caption(say(f"{group}_note"))
        for name, content in files.items():
            label = say(f"file_{name.replace('.', '_')}")
            column.download_button(label, content, name, on_click="ignore")
    for number, case in enumerate(cases, 1):
        for bar in bars_to_publication(case.judgment):
            st.warning(
                markdown_text(f"{number}. {case.name}: {bar.spoken(tongue)}"),
                icon=":material/block:",
            )


def save_button(key: str = "save") -> None:
    cases, thresholds = desk().cases, desk().thresholds

    def mark_as_saved() -> None:
        desk().saved = cases

    st.download_button(
        say("save_review"),
        lambda: Review(cases=cases, thresholds=thresholds).content(indent=None),
        "review.json",
        key=key,
        help=say("save_review_note"),
        on_click=mark_as_saved,
    )


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _drafts(cases: Sequence[Case], tongue: Language) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number, case in enumerate(cases, 1):
            try:
                archive.writestr(f"draft-{number:03}.docx", Draft([case], case.word_file).docx())
            except LegalNerError:  # Its message holds the name, so it stays out of the zip.
                archive.writestr(f"withheld-{number:03}.txt", phrase("draft_withheld", tongue))
    return content.getvalue()
