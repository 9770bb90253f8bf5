"""Corrections, the saved review, and what a clerk leaves with."""

import io
import zipfile
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import docx
import openpyxl
import pytest

from legal_ner_core import Entity, LegalNerError
from legal_ner_core.casework.masking import DELETION, NAME
from legal_ner_core.casework.reports import draft_docx, report_docx
from legal_ner_core.casework.review import Case, Review
from legal_ner_core.casework.sheets import workbook_sheets
from legal_ner_core.formats import exports
from tests.fiction import THREE_THEFTS, keys, labelled


def case_of(marked, name="案例.txt"):
    document = labelled(marked, score=0.9)
    return Case(name=name, text=document.text, domain="theft", entities=document.entities)


def span_of(case, words):
    return case.text.index(words), case.text.index(words) + len(words)


CASE = case_of(THREE_THEFTS)
CORRECTED = (
    CASE.labelled([span_of(CASE, "贺岚")], "victim")
    .with_masking([span_of(CASE, "温禾")], on=False)
    .also_masking([span_of(CASE, "柳桥路")], DELETION)
    .model_copy(update={"outcomes": {0: "excluded"}, "bystanders": (Entity(20, 22, "person"),)})
)
REVIEW = Review(cases=[CORRECTED], thresholds=[Decimal(2000), Decimal(50000), None])


def test_a_new_entity_nests_in_another_type_and_replaces_its_own():
    case = case_of("窃得[贺岚的手机|stolen_item]一部")
    nested = case.labelled([(2, 4)], "victim")
    assert keys(nested.entities) == [(2, 7, "stolen_item"), (2, 4, "victim")]
    assert keys(case.labelled([(5, 9)], "stolen_item").entities) == [(5, 9, "stolen_item")]
    assert keys(case.labelled([(2, 7)], "tool").entities) == [(2, 7, "tool")]


def test_every_mention_is_found_however_spaced_but_not_within_a_longer_name():
    case = case_of("贺明报案，贺　明和[贺明远|victim]到场。")
    assert case.mentions((0, 2)) == [(0, 2), (5, 8)]


def test_the_table_and_the_draft_follow_the_corrections():
    assert CASE.labelled([span_of(CASE, "1.2万元")], "proceeds").table().total.value == 2150
    assert CASE.without([span_of(CASE, "1.2万元")]).table().total.value == 2150
    assert "在临溪县窃得贺某的手机" in CORRECTED.draft()
    assert "温禾" in CORRECTED.draft()
    assert "邵青" not in CASE.also_masking([span_of(CASE, "邵青")], NAME).draft()


def test_a_review_opens_whole_and_so_does_the_released_one():
    assert Review.parse(REVIEW.content().decode(), "review.json") == REVIEW
    assert Review.read(Path(__file__).with_name("released") / "review-1.json") == REVIEW


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"format_version": 1', '"format_version": 2', "Upgrade"), ('"end": 22', '"end": 999', "999")],
)
def test_a_review_that_cannot_be_opened_says_why(old, new, cause):
    with pytest.raises(LegalNerError, match=cause):
        Review.parse(REVIEW.content().decode().replace(old, new), "review.json")


def test_the_workbook_has_dates_numbers_and_text_that_stays_text():
    content = exports.to_workbook(workbook_sheets([case_of(THREE_THEFTS, "=1+1")], "en"))
    workbook = openpyxl.load_workbook(io.BytesIO(content))
    assert workbook.sheetnames == ["Entities", "Offences", "Summary"]
    name, _, date, *_, value, cash, proceeds, outcome, remarks = workbook["Offences"][2]
    assert (name.value, name.data_type, date.value) == ("=1+1", "s", datetime(2018, 12, 31))
    assert [cell.value for cell in (value, cash, proceeds, outcome)] == [
        1850,
        300,
        600,
        "Completed",
    ]
    assert "Approximate: 300余元" in remarks.value
    summary = dict(zip(*workbook["Summary"].values, strict=True))
    assert (summary["Thefts"], summary["Stated total (yuan)"]) == (3, 14150)


def test_the_report_highlights_the_entities_in_the_whole_text():
    report = docx.Document(io.BytesIO(report_docx([CASE], "zh", lambda _: "#0000ff")))
    text = report.paragraphs[-1]
    shaded = [run.text for run in text.runs if run.element.xpath(".//w:shd")]
    assert (text.text, shaded) == (CASE.text, [entity.text for entity in CASE.entities])
    assert len(report.tables[1].rows) == 4


def test_no_part_of_a_drafts_word_file_holds_an_original_name():
    with zipfile.ZipFile(io.BytesIO(draft_docx(CORRECTED.draft()))) as archive:
        everything = b"".join(map(archive.read, archive.namelist())).decode(errors="ignore")
    assert "贺某" in everything
    assert not [name for name in ("贺岚", "柳桥路", CASE.name) if name in everything]


def test_label_studio_and_doccano_get_the_nested_spans():
    document = case_of("窃得[贺岚的手机|stolen_item]").labelled([(2, 4)], "victim").document
    assert exports.doccano_record(document)["label"] == [(2, 7, "stolen_item"), (2, 4, "victim")]
    inner = exports.label_studio_task(document)["annotations"][0]["result"][1]
    assert inner["value"] == {"start": 2, "end": 4, "text": "贺岚", "labels": ["victim"]}
