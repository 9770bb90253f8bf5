"""In a fraud or an extortion, the loot is what the victim hands over."""

import pytest

from tests.crimes import judged, reasons
from tests.test_property_crimes import FIRST, SECOND, shares, table

LURE = "2020年5月，被告人邵青谎称能办理入学。"


def swindle(facts, charge="诈骗罪"):
    return table(judged(facts, 邵青=charge))


@pytest.mark.parametrize(
    ("payments", "total"),
    [
        ("被害人贺岚先付4000元，月底补齐了剩余的6000元。", 10000),
        ("邵青开价9万元，双方商定为7万元。被害人贺岚汇去2万元，又送去现金1万元。", 30000),
        ("被害人贺岚支付定金5000元，又按要求支付运费700元。", 5700),
        ("被害人贺岚转账8000元，并支付好处费2000元。", 10000),
        ("被害人贺岚转出3万元、2万元。邵青随即取现4万元，将1万元转给温禾。", 50000),
        ("被害人贺岚转账2000元、3000元，拒绝再交邵青索要的9000元。", 5000),
        ("被害人贺岚转账2000元。邵青要求再缴纳9000元，贺岚未再付款。", 2000),
        ("被害人贺岚分三期交纳费用，每期2000元。", 6000),
        ("6月2日，其收取被害人贺岚900元。7月2日，其收取被害人陆云800元。", 1700),
        ("被害人贺岚向亲友借款4万元，向邵青转账3万元。", 30000),
        ("被害人贺岚分两笔付清9万元，第一笔4万元，第二笔5万元。", 90000),
        ("被害人贺岚于6月、7月、8月各支付2000元。", 6000),
        ("被害人贺岚、陆云信以为真，每人各向其支付1500元。", 3000),
        ("邵青陆续收取被害人贺岚款项：5月6日1万元，5月9日2万元。", 30000),
        ("邵青骗取贺岚两笔，分别为900元和500元；骗取陆云两笔，分别为300元和300元。", 2000),
        ("邵青骗得贺岚6000元。其间邵青许诺购买一辆价值9万元的汽车。", 6000),
        ("邵青骗得贺岚6000元。为取得信任，邵青寄出一条价值90元的围巾。", 6000),
        ("贺岚转账2万元，又将价值3000元的项链交给邵青。", 23000),
        ("贺岚支付押金2000元，又支付租金900元。", 2900),
        ("被害人贺岚给付2万元，并交给邵青价值3000元的项链。", 23000),
        ("邵青骗得贺岚4000元。经鉴定，该假银元仅值50元。", 4000),
        ("邵青骗得贺岚4000元。贺岚为此支出交通费300元。", 4000),
        ("1.2020年6月1日，邵青出示假合同，骗得贺岚6500元。", 6500),
    ],
)
def test_only_what_reaches_the_swindler_is_added(payments, total):
    assert swindle(LURE + payments).total.value == total


@pytest.mark.parametrize(
    ("facts", "total"),
    [
        ("邵青以举报相要挟，索要5万元。贺岚被迫给付1万元，于次月给付5000元。", 15000),
        ("邵青以曝光相威胁，向贺岚勒索3万元，经商议实际得款8000元。", 8000),
        ("邵青以堵门相威胁，向贺岚索要9000元，实得4000元。", 4000),
        ("邵青以举报相威胁，向贺岚索取钱款，每月2000元，连续收取三个月。", 6000),
    ],
)
def test_a_demand_gives_way_to_what_was_paid(facts, total):
    assert swindle(facts, "敲诈勒索罪").total.value == total


def test_payments_that_the_text_adds_up_raise_no_doubt():
    found = swindle(LURE + "被害人贺岚转账3000元、4000元，小计7000元。")
    assert (found.total.value, reasons(found)) == (7000, [])


def test_a_second_try_that_fails_leaves_the_first_complete():
    found = swindle(
        "2020年5月6日，被告人邵青冒充民警，上门取走贺岚的现金3万元。"
        "次日，邵青以同样方式向陆云索要5万元，未得逞。"
    )
    assert ([row.outcome for row in found.rows], found.total.value) == (
        ["completed", "attempted"],
        30000,
    )


@pytest.mark.parametrize(
    "facts",
    [
        LURE + "被害人贺岚转账5000元。邵青将所得的15000元用于赌博。",
        LURE + "被害人贺岚等人各向其转账5000元，陆云转账900元。",
        "1.2020年5月6日，邵青骗得贺岚5000元；2.2020年6月1日，陆云那里又有了3000元。",
    ],
)
def test_money_that_the_total_may_lack_is_pointed_out(facts):
    assert reasons(swindle(facts))


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("邵青盗走白酒2箱、香烟5条。经认定，白酒单价为600元，香烟单价为200元。", 2200),
        ("邵青盗走电缆，价值900元，后作价300元抵给房东。", 900),
        ("邵青花200元雇车（司机对盗窃不知情）将电缆拉走，价值900元。", 900),
        ("邵青掏走现金700元，致价值500元的钱箱报废。", 700),
        ("邵青窃得现金700元。被撕破的门帘价值90元，车窗损失300元。", 700),
        ("邵青窃得项链，价值300元，手机价值900元，两件合1200元。", 1200),
        (FIRST + "6月1日，邵青装走电缆，价值900元。温禾见货来路不正，出价300元买下。", 2900),
        (SECOND + "7月1日，邵青窃得香烟及现金500元。两次得手的东西价值合为3500元。", 3500),
        (FIRST + SECOND + "按各人参与的数额计，邵青为5000元。", 5000),
        ("邵青踹坏贺岚家价值1200元的房门，盗走现金5000元。", 5000),
        (FIRST + "6月1日，邵青伸手拽陆云的包，包内有现金3000元，未能掏走。", 2000),
        (FIRST + SECOND + "7月1日，邵青窃得电缆，价值700元。前两次财物价值5000元。", 5700),
        ("邵青盗取现金800元及手表，手表未能作出鉴定。", 800),
        ("邵青窃得现金90元，又撬坏了车棚外的一道门锁后将价值900元的电动车骑走。", 990),
        ("邵青得知贺岚有卖粮所得，遂窃得现金800元。", 800),
        ("邵青从抽屉里的6000元货款中抽走2500元。", 2500),
        ("邵青尾随刚取款3万元的被害人贺岚，窃得现金7000元。", 7000),
        ("邵青窃得手机（价值900元），又用该手机向自己转账300元。", 1200),
        ("邵青窃得项链一条。贺岚称项链价值9000元，经鉴定，该项链价值2000元。", 2000),
        (FIRST + "同月9日，邵青欲将一辆价值4000元的电动车盗走，被陆云当场抓获。", 2000),
        (FIRST + "同月9日，邵青进入商店，将价值4000元的手机装入包内，尚未出门即被店主控制。", 2000),
        (FIRST + SECOND + "邵青两次作案，所得赃款赃物合人民币5000元。", 5000),
    ],
)
def test_a_theft_counts_only_what_was_carried_off(text, total):
    assert table(text).total.value == total


def test_two_who_bring_in_a_third_answer_with_him():
    found = table(
        "2020年5月6日，被告人邵青、温禾窃得现金200元。"
        "6月1日，二人邀约被告人詹若水望风，窃得现金700元。"
    )
    assert shares(found) == {"邵青": 900, "温禾": 900, "詹若水": 700}


def test_two_people_of_whom_the_text_names_one_are_pointed_out():
    assert "who" in reasons(table("被告人邵青，男。2020年5月6日，二人窃得现金200元。"))


def test_a_demand_that_is_not_met_is_an_attempt():
    found = swindle(
        "2020年5月6日，邵青敲诈贺岚5000元。6月1日，邵青再次索要3000元，贺岚没有付款。", "敲诈勒索罪"
    )
    assert found.total.value == 5000


def charged(answer):
    text = judged(f"指控的事实基本属实。{answer}", 邵青="盗窃罪")
    return table(text.replace("经审理查明", f"公诉机关指控：1.{FIRST}2.{SECOND}\n经审理查明"))


def test_a_charge_that_the_court_rejects_is_out_of_the_total():
    assert charged("关于第二起，该起指控不能成立，对其辩解予以采信。").total.value == 2000
    assert reasons(charged("部分指控不能成立。")) == ["which_charge"]


def test_a_table_that_commas_part_is_pointed_out():
    text = "被告人邵青窃取香烟等物：\n时间，财物，价值（元）\n2020.5.6，香烟，860"
    assert "unread_table" in reasons(table(text))


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("温禾因病未去，邵青窃得现金700元。", {"邵青": 900, "温禾": 200}),
        ("邵青窃得现金700元。温禾已回老家，未参与此次盗窃。", {"邵青": 900, "温禾": 200}),
        ("温禾、詹若水窃得现金700元。", {"邵青": 200, "温禾": 900, "詹若水": 700}),
        ("二人与被告人詹若水窃得现金700元。", {"邵青": 900, "温禾": 900, "詹若水": 700}),
    ],
)
def test_each_row_has_those_who_were_there(second, expected):
    assert (
        shares(table(f"2020年5月6日，被告人邵青、温禾窃得现金200元。6月1日，{second}")) == expected
    )
