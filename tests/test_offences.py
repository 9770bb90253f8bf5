"""The table of offences, from given entities."""

import pytest

from legal_ner_core.charges.edits import Ruling
from legal_ner_core.charges.table import tables_of
from legal_ner_core.charges.takings import worth_of
from legal_ner_core.judgment.pipeline import judgment_of
from tests.fiction import THREE_THEFTS, labelled

THEFT = "[2020年5月6日|time]，[邵青|suspect]窃得[手机一部|stolen_item]，价值[1000元|item_value]。"
SECOND = "[同年6月1日|time]，[温禾|suspect]窃得[现金500元|stolen_money]。"


def table(marked, rulings=()):
    document = labelled(marked, score=0.99)
    return tables_of(judgment_of(document.text, "theft", document.entities), rulings=rulings)[0]


def reasons(of):
    return [doubt.said() for doubt in of.doubts()]


def test_three_thefts_with_inferred_dates_an_attempt_and_a_stated_total():
    found = table(THREE_THEFTS)
    assert [(str(row.when), row.when.inferred, row.outcome) for row in found.rows] == [
        ("2018-12-31", False, "completed"),
        ("2019-01-01", True, "completed"),
        ("2019-01-09", True, "attempted"),
    ]
    assert (str(found.total), found.stated.value, reasons(found)) == ("≈14150", 14150, [])
    assert [amount.value for amount in found.rows[0].sums["proceeds"]] == [600]
    assert worth_of(found.rows[2]).value == 900
    (victim,) = found.rows[0].words["victim"]
    assert (found.reading.part(*victim.span), victim.inferred) == ("贺岚", True)


@pytest.mark.parametrize("label", ["item_value", "stolen_money", "proceeds"])
def test_a_total_of_goods_is_the_stated_total_whatever_the_model_calls_it(label):
    found = table(THREE_THEFTS.replace("14150余元|item_value", f"14150余元|{label}"))
    assert (found.stated.value, found.rows[2].sums["proceeds"], reasons(found)) == (14150, [], [])


def test_a_total_of_goods_sold_stays_proceeds():
    found = table(f"{THEFT}其销售上述所盗的全部物品共计[300元|proceeds]。")
    assert [amount.value for amount in found.rows[0].sums["proceeds"]] == [300]


def test_a_theft_told_under_the_charge_and_the_findings_counts_once():
    found = table(
        f"公诉机关指控：{THEFT}{SECOND}\n经审理查明，{THEFT}{SECOND}\n本院认为，事实清楚。"
    )
    assert (found.count, found.total.value) == (2, 1500)


@pytest.mark.parametrize(
    "other_money",
    [
        "后以[300元|item_value]的价格销赃。",
        "案发后退赔[1200元|stolen_money]。",
        "判处拘役三个月，并处罚金[2000元|stolen_money]。",
        "另窃得[港币200元|stolen_money]。",
        "被盗财物共计[1000元|item_value]。",
        "2、2020年6月1日，邵青砸坏车窗，物品价格[500元|item_value]。",
        "后抵押获款[300元|item_value]。",
    ],
)
def test_other_money_is_no_further_stolen_amount(other_money):
    assert table(THEFT + other_money).total.value == 1000


@pytest.mark.parametrize(
    "other_passage",
    [
        "一、盗窃犯罪事实\n",
        "一、盗窃\n",
        "2019年1月2日，邵青因扒窃被行政拘留十日。",
        "2020年8月1日，邵青主动交代盗窃手机的经过。",
        "2020年8月1日，邵青来到柳桥路时被抓获，民警追回[手机|stolen_item]。",
        "2020年8月1日，邵青伙同温禾飞车抢走[手袋|stolen_item]。",
    ],
)
def test_other_passages_are_no_further_theft(other_passage):
    assert table(other_passage + THEFT).count == table(THEFT + other_passage).count == 1


@pytest.mark.parametrize(
    ("marked", "outcomes", "total"),
    [
        (f"1、{THEFT[:-1]}2、{THEFT}", ["completed"] * 2, 2000),
        (f"1、{THEFT}2、邵青撬锁入室，未找到财物。", ["completed", "attempted"], 1000),
        ("邵青欲找人，见无人便盗取[现金500元|stolen_money]。", ["completed"], 500),
        ("邵青盗走[500元|stolen_money]，将该[500元|stolen_money]取出。", ["completed"], 500),
        ("邵青盗走[车票（面值90元）|stolen_item]、[20元|stolen_money]。", ["completed"], 20),
        ("邵青盗走[手机|stolen_item]。他如实供述。被盗手机价值900元。", ["completed"], 900),
    ],
)
def test_less_usual_wording(marked, outcomes, total):
    found = table(marked)
    assert ([row.outcome for row in found.rows], found.total.value) == (outcomes, total)


def test_goods_without_a_value_are_pointed_out():
    found = table(f"{THEFT}[同年6月1日|time]，邵青窃得[香烟|stolen_item]。")
    assert found.unvalued == found.rows[1:] != []


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        (f"{THEFT}{SECOND}综上，共盗窃作案3起。", "The text gives another number of offences."),
        (f"{THEFT}2020年6月1日，邵青入户行窃。", "A passage names nothing that was taken."),
        ("邵青盗窃[现金500元|stolen_money]时被发现。", "An attempt is only inferred."),
    ],
)
def test_a_doubt_is_named(marked, reason):
    assert reasons(table(marked)) == [reason]


def test_a_total_that_differs_from_the_stated_one_is_flagged():
    found = table(f"{THEFT}{SECOND}以上财物共计1600元。")
    assert (found.total.value, found.stated.value) == (1500, 1600)
    assert reasons(found) == ["The computed total differs from the stated one."]


def test_a_total_may_follow_a_comma_and_never_describes_one_item():
    assert table(f"{THEFT}{SECOND}综上，邵青盗窃财物，共计1500元。").stated.value == 1500
    found = table(f"{THEFT[:-1]}，又窃得总价值[2000元|item_value]的[电瓶|stolen_item]。")
    assert (found.total.value, found.stated) == (3000, None)


def test_figures_that_differ_from_their_words_are_flagged():
    found = table("[邵青|suspect]窃得[现金3000元（人民币贰仟元整）|stolen_money]。")
    assert found.total.value == 3000
    assert reasons(found) == ["An amount in figures differs from the same in words."]


def test_each_suspect_answers_for_their_own_thefts_and_the_joint_ones():
    joint = "[同年7月1日|time]，[邵青|suspect]伙同[温禾|suspect]窃得[现金70元|stolen_money]。"
    totals = table(THEFT + SECOND + joint).by_suspect()
    assert {name: each.value for name, each in totals.items()} == {"邵青": 1070, "温禾": 570}


def test_a_row_can_be_left_out():
    found = table(THEFT + SECOND, [Ruling((0, 5), "excluded")])
    assert (found.count, found.total.value) == (1, 500)


def test_a_text_without_a_theft_says_so():
    assert reasons(table("经查属实。")) == ["No passage was found to tell the crime."]
