"""Corrections, the saved review, and what a clerk leaves with."""

import io
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import docx
import openpyxl
import pytest

from legal_ner_core import Entity, LegalNerError
from legal_ner_core.errors import Fault
from legal_ner_core.formats import exports
from legal_ner_core.formats.filed import Ocr
from legal_ner_core.judgment.corrections import Correction, understood
from legal_ner_core.judgment.fields import FIELDS, record_of
from legal_ner_core.reports.cases import defendant_sheet, entity_sheet, summary_sheet
from legal_ner_core.reports.offences import offence_sheet
from legal_ner_core.reports.sheet import workbook
from legal_ner_core.reports.word import report_docx
from legal_ner_core.review.case import Case
from legal_ner_core.review.saved import Review
from legal_ner_core.web.workbench.example import JUDGMENT
from tests.fiction import THREE_THEFTS, keys, labelled

RELEASED = Path(__file__).with_name("released")


def case_of(marked, name="案例.txt"):
    document = labelled(marked, score=0.9)
    return Case(name, document.text, "theft", document.entities)


def span_of(case, words):
    return case.text.index(words), case.text.index(words) + len(words)


def corrected(case, field, *values, name=None):
    named = {"name": name, "named_at": span_of(case, name)} if name else {}
    return case.with_correction(Correction(field=field, values=values, **named))


CASE = case_of(THREE_THEFTS)
CORRECTED = corrected(
    CASE.labelled([span_of(CASE, "贺岚")], "victim")
    .without([span_of(CASE, "600元")])
    .with_masking([span_of(CASE, "温禾")], on=False)
    .also_masking([span_of(CASE, "柳桥路")], "deletion")
    .with_outcome(CASE.tables[0].rows[0].span, "excluded"),
    *("months", "8"),
    name="邵青",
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
    assert CASE.labelled([span_of(CASE, "1.2万元")], "proceeds").tables[0].total.value == 2150
    assert CASE.without([span_of(CASE, "1.2万元")]).tables[0].total.value == 2150
    assert "在临溪县窃得贺某的手机" in CORRECTED.draft
    assert "温禾" in CORRECTED.draft
    assert "邵青" not in CASE.also_masking([span_of(CASE, "邵青")], "name").draft


@pytest.mark.parametrize(
    "marked",
    [
        "邵青窃得[价值[500元|item_value]的手机|stolen_item]",
        "邵青窃得银行卡后取现[500元|stolen_money]。",
        "邵青窃得[手机|stolen_item]。他如实供述。被盗手机价值[500元|item_value]。",
    ],
)
def test_an_amount_that_is_deleted_or_retyped_leaves_the_total_whatever_its_wording(marked):
    case = case_of(marked.replace("[价值[", "价值[").replace("的手机|", "的[手机|"))
    amount = span_of(case, "500元")
    case = case.labelled([(4, len(case.text))], "stolen_item") if "的手机" in case.text else case
    assert case.tables[0].total.value == 500
    assert case.without([amount]).tables[0].total.value == 0
    assert case.labelled([amount], "tool").tables[0].total.value == 0
    assert case.without([amount]).labelled([amount], "item_value").tables[0].total.value == 500


def test_a_deleted_owner_or_date_is_not_inferred_again():
    case = CASE.labelled([span_of(CASE, "贺岚")], "victim")
    row = (
        case.without([span_of(CASE, "贺岚"), span_of(CASE, "2018年12月31日23时许")])
        .tables[0]
        .rows[0]
    )
    assert (row.words["victim"], row.when) == ([], None)


def test_a_sum_marked_outside_every_row_is_pointed_out():
    case = case_of("邵青窃得[现金500元|stolen_money]。上述事实有证据证实。另有戒指价值70元。")
    (doubt,) = case.labelled([span_of(case, "70元")], "item_value").tables[0].doubts()
    assert (doubt.reason, doubt.spans) == ("outside_the_rows", (span_of(case, "70元"),))


def test_a_name_retyped_as_the_victims_goes_whatever_its_title():
    assert "邵青" not in CASE.labelled([span_of(CASE, "邵青")], "victim").draft


def test_a_models_word_alone_never_shows_a_name():
    assert case_of("[温禾|suspect]在门口望风。").draft == "温某在门口望风。"


def test_a_correction_outlasts_rules_that_match_elsewhere():
    start, end = CASE.tables[0].rows[1].span
    for moved in ((start + 3, end), (start - 2, end + 2)):
        assert CASE.with_outcome(moved, "excluded").tables[0].total.value == 2150
    case = case_of("住临溪县柳桥路8号。")
    assert case.with_masking([span_of(case, "柳桥路")], on=False).draft == "住临溪县柳桥路。"


def test_the_checks_and_the_draft_follow_a_corrected_record():
    case = Case(
        "",
        JUDGMENT,
        "ruling",
        (Entity(*span_of(Case("", JUDGMENT, ""), "贺明远"), "person", "贺明远", 0.9),),
    )
    assert len(case.judgment.doubts) == 1
    case = corrected(corrected(case, "months", "9", name="邵青"), "fine", name="温禾")
    first, second = case.judgment.defendants
    assert (first.months.corrected, second.fine, case.judgment.doubts) == (True, None, ())
    assert "贺明远" not in case.draft
    assert "贺明远" in corrected(case, "clerks", "苏小满", "贺明远").draft


def test_a_defendant_who_is_added_gets_his_sentence_and_one_who_is_removed_goes():
    case = Case(
        "",
        JUDGMENT.replace("被告人温禾，女", "温禾，女").replace("二、被告人温禾", "二、该温禾"),
        "ruling",
    )
    found = record_of(corrected(case, "defendants", "温禾").judgment)["defendants"]
    assert [(each["name"], each["months"]) for each in found] == [("温禾", "3")]


def test_a_correction_is_kept_for_someone_whom_the_rules_do_not_find():
    case = corrected(Case("", JUDGMENT, "ruling"), "months", "5", name="詹若水")
    assert record_of(case.judgment)["defendants"][-1]["months"] == "5"


@pytest.mark.parametrize(
    ("field", "typed", "written"),
    [
        ("months", "一年六个月", "18"),
        ("fine", "０.５万元", "5000"),
        ("fine", "2,000", "2000"),
        ("date", "二〇二〇年三月五日", "2020-03-05"),
        ("birth_date", "1990-03", "1990-03"),
        ("fine", "很多", None),
        ("date", "2020-02-30", None),
        ("penalty", "坐牢", None),
    ],
)
def test_a_value_is_understood_as_people_type_it_or_refused(field, typed, written):
    if written:
        assert understood(FIELDS[field], typed) == written
    else:
        with pytest.raises(LegalNerError, match=typed):
            understood(FIELDS[field], typed)


def test_a_review_opens_whole_and_so_does_the_released_one():
    assert Review.parse(REVIEW.content().decode(), "review.json") == REVIEW
    assert Review.read(RELEASED / "review-2.json") == REVIEW


def test_a_review_of_version_1_keeps_every_correction():
    review = Review.read(RELEASED / "review-1.json")
    (case,) = review.cases
    assert (review.thresholds, keys(case.entities)) == (
        REVIEW.thresholds,
        keys(CASE.labelled([(32, 34)], "victim").entities),
    )
    assert [e.text for e in (*case.entities, *case.bystanders) if e.confirmed] == ["贺岚", "人邵"]
    assert [row.outcome for row in case.tables[0].rows] == ["excluded", "completed", "attempted"]
    assert ("在临溪县窃得贺某的手机" in case.draft, "温禾" in case.draft) == (True, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format_version": 2', '"format_version": 3', "Upgrade"),
        ('"end": 23', '"end": 999', "999"),
        ('"field": "months"', '"field": "weeks"', "weeks"),
        ('"8"', '"many"', "many"),
    ],
)
def test_a_review_that_cannot_be_opened_says_why(old, new, cause):
    with pytest.raises(LegalNerError, match=cause):
        Review.parse(REVIEW.content().decode().replace(old, new), "review.json")


def test_every_export_has_each_defendants_total_and_every_caveat():
    fourth = "4.同月10日，[温禾|suspect]窃得[香烟|stolen_item]。以上财物共计9元。"
    case = case_of(THREE_THEFTS.partition("以上")[0] + fourth)
    report = docx.Document(io.BytesIO(report_docx([case], "en", lambda _: "#0000ff")))
    exported = [
        " ".join(cell.text for table in report.tables for row in table.rows for cell in row.cells),
        *(str(sheet([case], "en").plain("en")) for sheet in (offence_sheet, summary_sheet)),
    ]
    for words in (
        "邵青, alone or with others: ≈14150",
        "温禾, alone",
        "unvalued goods of 1",
        "differs",
    ):
        assert all(words in each for each in exported), words


def test_the_table_of_defendants_has_a_row_for_each_with_the_corrections():
    case = corrected(Case("甲", JUDGMENT, "ruling"), "penalty", "life", name="温禾")
    header, *rows = defendant_sheet([case, Case("乙", "经查属实。", "ruling")], "zh").plain("zh")
    shown = [
        [row[header.index(name)] for name in ("文书", "被告人", "刑种", "罚金（元）")]
        for row in rows
    ]
    assert shown == [
        ["甲", "邵青", "有期徒刑", 3000],
        ["甲", "温禾", "无期徒刑", 1000],
        ["乙", None, None, None],
    ]


def test_the_workbook_has_dates_numbers_and_text_that_stays_text():
    cases = [case_of(THREE_THEFTS, "=1+1")]
    sheets = (sheet(cases, "en") for sheet in (entity_sheet, offence_sheet, summary_sheet))
    book = openpyxl.load_workbook(io.BytesIO(workbook(sheets, "en")))
    assert book.sheetnames == ["Entities", "Offences", "Summary"]
    name, _, date, *_, value, cash, proceeds, outcome, remarks = book["Offences"][2][:13]
    assert (name.value, name.data_type, date.value) == ("=1+1", "s", datetime(2018, 12, 31))
    assert [cell.value for cell in (value, cash, proceeds, outcome)] == [
        1850,
        300,
        600,
        "Completed",
    ]
    assert "Approximate: 300余元" in remarks.value
    summary = dict(zip(*book["Summary"].values, strict=True))
    assert (summary["Thefts"], summary["Stated total (yuan)"]) == (3, 14150)


def test_the_report_highlights_the_entities_in_the_whole_text():
    report = docx.Document(io.BytesIO(report_docx([CASE], "zh", lambda _: "#0000ff")))
    text = report.paragraphs[-1]
    shaded = [run.text for run in text.runs if run.element.xpath(".//w:shd")]
    assert (text.text, shaded) == (CASE.text, [entity.text for entity in CASE.entities])
    assert len(report.tables[-1].rows) == 4


def test_label_studio_and_doccano_get_the_nested_spans():
    document = case_of("窃得[贺岚的手机|stolen_item]").labelled([(2, 4)], "victim").document
    assert exports.doccano_record(document)["label"] == [(2, 7, "stolen_item"), (2, 4, "victim")]
    inner = exports.label_studio_task(document)["annotations"][0]["result"][1]
    assert inner["value"] == {"start": 2, "end": 4, "text": "贺岚", "labels": ["victim"]}


def test_a_saved_review_keeps_what_its_file_gave_beside_the_text():
    loss = Fault.saying("input_renumbered")
    case = replace(CASE, columns={"卷号": "007"}, ocr=Ocr((1,), (3,)), losses=(loss,))
    (opened,) = Review.parse(Review(cases=[case]).model_dump_json(), "review.json").cases
    assert opened == case
    assert opened.source.cautions()[1:] == case.source.cautions()[1:] != []
    with pytest.raises(LegalNerError):
        Review.parse(Review(cases=[case]).model_dump_json().replace("[3]", "[9999]"), "review.json")
