"""A clerk adds, splits, merges and deletes rows, and changes their cells."""

import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.charges.edits import cells
from legal_ner_core.charges.registry import FAMILIES
from legal_ner_core.reports.offence_lines import as_text
from legal_ner_core.review import rows
from legal_ner_core.review.saved import Review
from tests.crimes import case_of, reasons

CASE = case_of(
    "2020年5月6日，邵青窃得贺岚的现金2000元，并窃得陆云的手机一部，价值900元。"
    "2020年6月1日，温禾窃得现金500元。其在门外徘徊许久，终究作罢。"
)
COLUMNS = {column.name: column for family in FAMILIES for column in cells(family)}


def span_of(words):
    return CASE.text.index(words), CASE.text.index(words) + len(words)


def row(case, number):
    return case.tables[0].rows[number]


def entered(case, number, column, *values):
    return rows.with_cell(case, row(case, number), COLUMNS[column], values)


def figures(case):
    table = case.tables[0]
    shares = {name: total.value for name, total in table.by_suspect().items()}
    return table.count, table.total.value, shares


def test_a_missed_attempt_is_added_from_a_few_of_its_words():
    case = rows.with_row(CASE, span_of("徘徊"), "theft")
    case = case.with_outcome(row(case, 2).span, "attempted")
    assert case.text[slice(*row(case, 2).span)] == "其在门外徘徊许久，"
    assert [each.outcome for each in case.tables[0].rows] == ["completed", "completed", "attempted"]
    assert figures(case) == (3, 3400, {"邵青": 2900, "温禾": 500})


def test_a_joint_theft_is_given_to_both_thieves():
    assert figures(entered(CASE, 1, "suspect", "温禾", "邵青"))[2] == {"邵青": 3400, "温禾": 500}


def test_a_split_counts_no_corrected_figure_twice():
    case = entered(entered(CASE, 0, "stolen_money", "2100"), 0, "tool", "螺丝刀")
    case = rows.with_split(case, case.tables[0], row(case, 0), span_of("并窃得")[0])
    assert figures(case) == (3, 3400, {"邵青": 2900, "温禾": 500})
    assert [len(each.words["tool"]) for each in case.tables[0].rows] == [1, 0, 0]


def test_a_merge_keeps_the_figures_of_both_rows():
    case = entered(CASE, 1, "stolen_money", "约2000")
    case = rows.with_merge(case, case.tables[0], row(case, 0), row(case, 1))
    assert (case.tables[0].count, str(case.tables[0].total)) == (1, "≈4900")


def test_a_deleted_row_is_gone_with_its_corrections_and_raises_no_doubt():
    case = entered(CASE, 1, "date", "2020-06")
    case = rows.without_row(case, row(case, 1))
    assert (figures(case), reasons(case.tables[0])) == ((1, 2900, {"邵青": 2900}), [])


def test_a_row_moves_to_another_crimes_table_with_its_cells():
    case = entered(CASE, 1, "stolen_money", "0.1万")
    tables = rows.with_crime(case, row(case, 1), "fraud").tables
    assert [(t.crime, t.total.value) for t in tables] == [("theft", 2900), ("fraud", 1000)]


def test_a_document_without_a_table_gets_one_from_its_first_row():
    case = rows.with_row(case_of("邵青交给温禾一包东西。"), (0, 4), "drugs")
    case = entered(entered(case, 0, "drug", "冰毒"), 0, "grams", "1.5")
    assert "甲基苯丙胺 sold (g): 1.50" in as_text(case, "en")


@pytest.mark.parametrize(
    ("column", "typed"),
    [
        ("date", "2020-02-30"),
        ("date", "昨天"),
        ("times", "0"),
        ("item_value", "一些"),
        ("act", "x"),
    ],
)
def test_a_value_that_a_cell_cannot_hold_is_refused(column, typed):
    with pytest.raises(LegalNerError, match=typed):
        entered(CASE, 0, column, typed)


def test_the_corrections_are_saved_and_a_damaged_one_is_named():
    case = rows.with_row(entered(CASE, 0, "item_value", "９５０元"), span_of("徘徊"), "fraud")
    saved = Review(cases=[case]).content().decode()
    assert Review.parse(saved, "review.json").cases[0].tables[0].total.value == 3450
    for old, new in (('"fraud"', '"arson"'), ("９５０元", "many")):
        with pytest.raises(LegalNerError, match=new.strip('"')):
            Review.parse(saved.replace(old, new), "review.json")
