"""Everything that a clerk can leave with. Each file is made when it is asked for."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence

import streamlit as st

from legal_ner_core.casework import sheets
from legal_ner_core.casework.reports import draft_docx, report_docx
from legal_ner_core.casework.review import Case, Review
from legal_ner_core.formats import exports
from legal_ner_core.web.palette import label_colour
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.desk import desk


def show() -> None:
    cases, tongue = desk().cases, language()
    documents = [case.document for case in cases]
    groups: dict[str, dict[str, Callable[[], bytes]]] = {
        "for_the_file": {
            "cases.xlsx": lambda: exports.to_workbook(sheets.workbook_sheets(cases, tongue)),
            "report.docx": lambda: report_docx(cases, tongue, label_colour),
            "offences.csv": lambda: exports.to_csv(sheets.offence_sheet(cases, tongue)),
            "entities.csv": lambda: exports.to_csv(sheets.entity_sheet(cases, tongue)),
        },
        "for_publication": {"drafts.zip": lambda: _drafts(cases)},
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


def save_button() -> None:
    cases, thresholds = desk().cases, desk().thresholds
    st.download_button(
        say("save_review"),
        lambda: Review(cases=cases, thresholds=thresholds).content(indent=None),
        "review.json",
        help=say("save_review_note"),
        on_click="ignore",
    )


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _drafts(cases: Sequence[Case]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number, case in enumerate(cases, 1):
            archive.writestr(f"draft-{number:03}.docx", draft_docx(case.draft()))
    return content.getvalue()
