"""Which part each amount plays, who took part, and what the whole judgment decides."""

import pytest

from legal_ner_core.charges.money import APART
from legal_ner_core.reports.offence_lines import as_text, offence_record
from tests.crimes import case_of, judged, reasons
from tests.wrapping import wrapped

FIRST = "2020年5月6日，被告人邵青在临溪县柳桥路窃得贺岚的现金2000元。"
SECOND = "2020年6月1日，被告人邵青窃得苏小满的手机一部，价值3000元。"
FOUR = (
    "1.2020年5月6日，被告人邵青、温禾窃得贺岚的电动车一辆，价值4000元。"
    "2.同年5月9日，被告人邵青窃得苏小满的现金4150元。"
    "3.同年6月1日，被告人温禾窃得陆云的手机一部，价值3300元。"
    "4.同年6月7日，被告人邵青、温禾进入仓库盗窃电缆，价值900元。"
)


def table(text):
    (only,) = case_of(text).tables
    return only


def shares(of):
    return {name: total.value for name, total in of.by_suspect().items()}


@pytest.mark.parametrize(
    ("text", "crime", "total", "apart"),
    [
        ("邵青窃得现金十五点八万元。", "theft", 158000, {}),
        ("邵青窃得现金一万五。", "theft", 15000, {}),
        ("邵青窃得现金三千八，后逃离。", "theft", 3800, {}),
        ("邵青扒窃贺岚现金六百八十元。", "theft", 680, {}),
        ("邵青窃得电瓶4个，每个价值150元。", "theft", 600, {}),
        ("邵青窃得电瓶4个，每个价值150元，共计600元。", "theft", 600, {}),
        ("邵青盗走香烟五条（单价220元）及现金300元。", "theft", 1400, {}),
        (
            "邵青盗走白酒6瓶、香烟2条。经鉴定，白酒每瓶价值100元，香烟每条价值200元。",
            "theft",
            1000,
            {},
        ),
        ("邵青盗走电缆30米，价值600元（每米20元）。", "theft", 600, {}),
        ("邵青窃得现金2000元，被砸坏的车窗价值800元。", "theft", 2000, {"damage": 800}),
        ("邵青砸破车窗，窃得现金2000元。车窗维修费用为450元。", "theft", 2000, {"damage": 450}),
        ("邵青撬门窃得现金900元，造成门锁损失120元。", "theft", 900, {"damage": 120}),
        (
            "邵青砸碎车窗玻璃（价值300元），盗走手机一部（价值1500元）。",
            "theft",
            1500,
            {"damage": 300},
        ),
        ("邵青窃得手机一部，价值1800元，后卖得500元。", "theft", 1800, {"proceeds": 500}),
        ("邵青盗走手机一部（购价4999元，鉴定价值3200元）。", "theft", 3200, {}),
        ("邵青窃得现金800元，温禾分得300元，余款被挥霍。", "theft", 800, {}),
        ("邵青窃得现金200元、手机一部，共计价值900元。", "theft", 900, {}),
        ("邵青窃得现金90元及项链一条。经鉴定，被盗物品价值1000元。", "theft", 1090, {}),
        ("邵青窃得现金5000元，其中3000元存入银行，2000元用于还债。", "theft", 5000, {}),
        ("邵青窃得被害人贺某1的手机。次日又窃得贺某13000元。", "theft", 3000, {}),
        (
            "邵青谎称能代办入学，先后骗取贺岚2万元、温禾1.5万元。案发前，邵青归还贺岚5000元。",
            *("fraud", 35000, {"returned": 5000}),
        ),
        ("邵青以缴纳3万元保证金为由，骗得贺岚2万元。", "fraud", 20000, {}),
        ("邵青谎称投资10万元可获利5万元，骗取贺岚8万元。", "fraud", 80000, {}),
        ("邵青骗取贺岚、陆云各5000元。", "fraud", 10000, {}),
        ("邵青虚构工程，贺岚先后向其转账3万元、2万元。邵青共骗取5万元。", "fraud", 50000, {}),
        ("邵青冒充客服，诱使被害人贺岚向其转账9800元。", "fraud", 9800, {}),
        ("邵青共骗取贺岚6万元，其中现金2万元，转账4万元。", "fraud", 60000, {}),
        ("邵青骗取贺岚4万元，后退还1万元，尚有3万元未还。", "fraud", 40000, {"returned": 10000}),
        (
            "邵青持刀抢走贺岚的现金600元及手机一部（价值1400元）。案发后，邵青赔偿贺岚5000元。",
            *("robbery", 2000, {"compensation": 5000}),
        ),
        ("邵青殴打贺岚，劫得现金350元。贺岚支付医疗费1200元。", "robbery", 350, {}),
        ("邵青趁贺岚不备，夺走其项链一条（价值6200元）。", "snatching", 6200, {}),
        ("邵青以公开照片相要挟，向贺岚索要5万元，实际得款2万元。", "extortion", 20000, {}),
        ("邵青窃得现金24O0元。", "theft", 2400, {}),
        ("邵青在三元里窃得现金300元。", "theft", 300, {}),
        ("邵青盗走手机（价值900元，已追回）、项链（价值600元）。", "theft", 1500, {}),
        ("邵青盗走香烟（价值80元）、白酒（价值80元）。", "theft", 160, {}),
        ("邵青盗走手机一部（购买价格是2800元，现价值2000元）。", "theft", 2000, {}),
        ("邵青窃得现金160元及一张2300元的借条。", "theft", 160, {}),
        ("邵青窃得现金900元，被追上后拿出900元还给贺岚。", "theft", 900, {"returned": 900}),
        ("邵青窃得现金900元。民警从其身上搜出现金200元。", "theft", 900, {"returned": 200}),
        ("邵青窃得现金3000元。邵青用赃款购买价值1899元的手机。", "theft", 3000, {}),
        ("邵青窃得拎包，内有现金2000元。后取出该包内的现金1460元。", "theft", 2000, {}),
        ("邵青窃得手机，价值300元，转走账户余额6900元。", "theft", 7200, {}),
        ("邵青窃得现金50元后放火。被烧毁物品价值900元。", "theft", 50, {"damage": 900}),
        ("邵青将贺岚账户内的1900元转至自己的账户。", "theft", 1900, {}),
        ("被告人邵青伪造房产证作抵押，向被害人贺岚借款5万元后逃匿。", "fraud", 50000, {}),
        ("被告人邵青以安排工作为由，收取被害人贺岚好处费2万元。", "fraud", 20000, {}),
        ("被告人邵青的信用卡额度为5万元，透支本金4万元，利息900元。", "fraud", 40000, {}),
        ("邵青伪造发票，票面金额9万元，骗取医疗补偿款58000元。", "fraud", 58000, {}),
        ("邵青用假元宝冒充古董，以9000元的价格卖给被害人贺岚。", "fraud", 9000, {}),
        ("邵青谎称出售装备，致贺岚被骗5800元、陆云被骗8000元。", "fraud", 13800, {}),
        ("邵青利用职务便利，将货款84000元中的64000元不上交公司。", "embezzlement", 64000, {}),
        ("邵青窃得贺某3,000元。", "theft", 3000, {}),
        ("邵青偷走礼金两万三，当天离开。", "theft", 23000, {}),
        ("邵青把腊肉背走，经估价为1720元。", "theft", 1720, {}),
        ("邵青盗走白酒6瓶（单价480元）、香烟5条（每条230元）。", "theft", 4030, {}),
        ("邵青盗割电缆，到废品站换了1350元。该电缆值4860元。", "theft", 4860, {"proceeds": 1350}),
        ("邵青盗走电缆，价值900元，后作价300元卖给他人。", "theft", 900, {"proceeds": 300}),
        ("邵青抢劫银行卡，卡内有存款5万元，取走2万元。", "robbery", 20000, {}),
        ("邵青以举报相威胁，迫使陆云给付8000元及香烟（价值1300元）。", "extortion", 9300, {}),
        ("邵青砸毁灯箱（损失为740元），敲诈陆云5000元。", "extortion", 5000, {"damage": 740}),
        ("邵青以举报相威胁，敲诈陆云8000元。", "extortion", 8000, {}),
        (
            "邵青利用担任出纳的职务便利，将货款12.6万元占为己有。案发后退缴6万元。",
            *("embezzlement", 126000, {"returned": 60000}),
        ),
    ],
)
def test_each_amount_plays_its_part(text, crime, total, apart):
    found = table(text)
    others = {c: sum(a.value for a in found.set_apart(c)) for c in APART if found.set_apart(c)}
    assert (found.crime, found.total.value, others, reasons(found)) == (crime, total, apart, [])


@pytest.mark.parametrize(
    "summing_up",
    [
        "上述财物价值计{}元。",
        "以上合计{}元。",
        "综上，被告人邵青盗窃作案2起，涉案金额{}元。",
        "两次盗窃所得折合人民币{}元。",
        "邵青盗窃数额为{}元。",
        "被盗财物总价值{}元。",
        "经鉴定，上述被盗财物价值{}元。",
        "邵青先后窃得财物价值{}元。",
        "本案赃款赃物合计价值人民币{}元。",
        "两名被害人的损失达{}元。",
        "前述两笔款物加起来有{}元。",
        "邵青所窃财物经核算为{}元。",
    ],
)
@pytest.mark.parametrize("stated", [5000, 5300])
@pytest.mark.parametrize("thefts", [FIRST + SECOND, SECOND + FIRST])
def test_a_summing_up_is_checked_and_never_added(thefts, summing_up, stated):
    found = table(thefts + summing_up.format(stated))
    assert (found.count, found.total.value, found.stated.value) == (2, 5000, stated)
    assert reasons(found) == ["differs"] * (stated != 5000)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        (
            "邵青窃得电动车一辆，价值3000元。次日，被告人温禾明知该车系盗窃所得，仍以500元收购。",
            {"邵青": 3000},
        ),
        ("邵青窃得电动车一辆，价值3000元，后卖给被告人温禾，得款400元。", {"邵青": 3000}),
        (
            "1.温禾窃得现金100元。2.邵青窃得手机一部，价值900元，交给不知情的温禾使用。",
            {"邵青": 900, "温禾": 100},
        ),
        ("邵青骑温禾的摩托车外出，窃得现金700元，温禾对此不知情。", {"邵青": 700}),
        ("二被告人经事先商量，共同窃得电缆，价值8400元。", {"邵青": 8400, "温禾": 8400}),
        ("被告人邵青窃得现金600元，被告人温禾在门外望风。", {"邵青": 600, "温禾": 600}),
        (
            "被告人邵青窃得现金600元。被告人温禾窃得手机一部，价值900元。",
            {"邵青": 600, "温禾": 900},
        ),
        (
            "1.2020年5月6日，邵青、温禾窃得现金100元。2.次日，二人又窃得现金50元。"
            "3.同月9日，温禾单独窃得现金7元。",
            {"邵青": 150, "温禾": 157},
        ),
    ],
)
def test_each_defendant_answers_for_what_he_took_part_in(facts, expected):
    found = table(judged(facts))
    assert shares(found) == expected
    assert reasons(found) == ["in_no_row"] * ("温禾" not in expected)


def test_the_first_theft_may_follow_the_colon_that_announces_them():
    found = table(
        "2019年7月，被告人邵青先后实施下列盗窃行为：7月2日，窃得贺岚现金500元；7月11日，窃得陆云现金900元。"
    )
    assert (found.count, found.total.value, reasons(found)) == (2, 1400, [])


def test_a_name_within_another_is_a_second_defendant():
    found = table("被告人邵青松、邵青窃得现金800元。")
    assert shares(found) == {"邵青松": 800, "邵青": 800}


def test_one_who_is_convicted_only_of_receiving_is_no_thief():
    facts = "被告人邵青联系温禾后窃得电缆，价值900元。"
    found = table(judged(facts, 邵青="盗窃罪", 温禾="掩饰、隐瞒犯罪所得罪"))
    assert shares(found) == {"邵青": 900}


def test_a_defendant_whose_part_is_open_is_pointed_out():
    assert reasons(table(judged("邵青窃得现金800元，温禾分得300元。")))[0] == "took_part"


@pytest.mark.parametrize(
    "reasoning",
    [
        "第4起盗窃系犯罪未遂，可以从轻处罚。",
        "其中第四起因意志以外的原因未得逞，系未遂。",
        "二被告人最后一次盗窃属未遂。",
        "2020年6月7日的盗窃系未遂。",
        "第1起系犯罪既遂，第4起系犯罪未遂。",
        "辩护人提出第4起系未遂的意见，本院予以采纳。",
    ],
)
def test_an_attempt_that_only_the_court_names_is_out_of_the_totals(reasoning):
    found = table(judged(FOUR, reasoning + "邵青参与盗窃8150元，温禾参与盗窃7300元。"))
    assert [row.outcome for row in found.rows] == ["completed"] * 3 + ["attempted"]
    assert (found.total.value, found.stated, reasons(found)) == (11450, None, [])
    assert shares(found) == {"邵青": 8150, "温禾": 7300}


@pytest.mark.parametrize(
    ("reasoning", "doubts"),
    [
        ("辩护人提出第4起系未遂的意见，与事实不符，不予采纳。", []),
        ("辩护人提出第4起系未遂。经查，电缆已被运出，该意见不能成立。", []),
        ("部分犯罪系未遂。", ["which_attempt"]),
        ("邵青参与盗窃9050元，温禾参与盗窃7300元。", ["share_differs"]),
        ("被告人邵青参与盗窃3起，价值9050元；被告人温禾参与盗窃3起，价值8200元。", []),
    ],
)
def test_what_the_court_rejects_or_leaves_open_changes_no_row(reasoning, doubts):
    found = table(judged(FOUR, reasoning))
    assert (found.total.value, reasons(found)) == (12350, doubts)


def test_the_totals_of_each_defendant_may_close_the_facts():
    found = table(judged(FOUR + "综上，邵青参与盗窃9050元，温禾参与盗窃8200元。"))
    assert (found.count, found.total.value, reasons(found)) == (4, 12350, [])


@pytest.mark.parametrize(
    "attempt",
    [
        "邵青进入陆云家中，翻找财物时被发现，遂逃离。",
        "邵青撬开车门，因车内无财物而离开。",
        "邵青潜入仓库，未发现值钱物品后离开。",
        "邵青撬锁时被陆云发现，弃车逃跑。",
        "邵青再次至该工地，正在剪电缆时被保安发现后逃跑。",
        "邵青翻窗入室，因陆云惊醒而逃离，未窃得财物。",
    ],
)
@pytest.mark.parametrize("opening", ["2020年7月2日，", "随后，"])
def test_an_attempt_is_a_row_though_nothing_is_taken(opening, attempt):
    found = table(FIRST + opening + attempt)
    assert ([row.outcome for row in found.rows], reasons(found)) == (["completed", "attempted"], [])
    assert (str(found.rows[1].when), found.rows[1].when.inferred) == (
        ("2020-05-06", True) if opening == "随后，" else ("2020-07-02", False)
    )


@pytest.mark.parametrize("heading", ["认定的依据有：", "公诉机关当庭出示：", "二、证据\n", ""])
def test_evidence_that_retells_the_thefts_adds_no_row(heading):
    listed = (
        "1.被害人贺岚的陈述：2020年5月6日，其现金2000元被人偷走。"
        "2.监控录像显示，2020年6月1日邵青窃得手机一部。"
        "3.被告人邵青的供述。2020年5月6日，我偷走现金2000元。"
        "4.价格认定结论书，手机价值3000元。"
    )
    found = table(f"{FIRST}{SECOND}\n{heading}{listed}")
    assert (found.count, found.total.value, reasons(found)) == (2, 5000, [])


def test_an_appraisal_at_the_end_gives_each_value_to_its_row():
    found = table(
        judged(
            "2020年5月6日，邵青窃得电动车一辆。2020年6月1日，温禾窃得手机一部。"
            "经鉴定，被盗电动车价值2400元，被盗手机价值900元。"
        )
    )
    assert (shares(found), reasons(found)) == ({"邵青": 2400, "温禾": 900}, [])


def test_goods_that_are_valued_only_together_are_in_no_ones_total_without_a_word():
    found = table(
        judged(
            "2020年5月6日，邵青窃得电动车一辆及现金100元。2020年6月1日，温禾窃得手机一部。"
            "经鉴定，上述物品共计价值3300元。"
        )
    )
    assert (found.total.value, reasons(found)) == (3400, ["share_unvalued"] * 2)


def test_goods_with_no_value_are_not_worth_nothing():
    case = case_of("邵青窃得香烟两条。")
    assert "completed (yuan): not valued" in as_text(case, "en")
    assert offence_record(case.tables)["valued"] is False


SEVERAL = judged(
    f"一、盗窃事实\n{FIRST}{SECOND}\n二、诈骗事实\n2020年7月1日，邵青谎称代购，骗取陆云7000元。\n"
    "三、贩卖毒品事实\n2020年8月2日，邵青以300元向温禾贩卖冰毒0.5克。",
    "被告人邵青盗窃财物价值5000元，诈骗数额7000元。",
    邵青="盗窃罪 诈骗罪 贩卖毒品罪",
)


def test_each_kind_of_crime_has_its_own_table():
    tables = case_of(SEVERAL).tables
    assert [(t.crime, t.count, reasons(t)) for t in tables] == [
        ("theft", 2, []),
        ("fraud", 1, []),
        ("drugs", 1, []),
    ]
    assert [(t.total.value, t.stated.value) for t in tables[:2]] == [(5000, 5000), (7000, 7000)]
    assert offence_record(tables)["thefts"] == 4


def test_wrapped_text_gives_the_same_tables():
    clean = as_text(case_of(SEVERAL), "en")
    assert [
        w for w in range(20, 61, 3) if as_text(case_of(wrapped(SEVERAL, w)), "en") != clean
    ] == []


@pytest.mark.parametrize(
    "text",
    [
        judged("邵青殴打贺岚，并拿走其手机扔掉。", 邵青="故意伤害罪"),
        judged("邵青明知电动车系盗窃所得，仍以500元收购。", 邵青="掩饰、隐瞒犯罪所得罪"),
        "罪犯邵青因犯盗窃罪被判处有期徒刑六年，监狱建议减刑。",
    ],
)
def test_any_other_crime_says_that_it_has_no_table(text):
    record = offence_record(case_of(text).tables)
    assert (record["rows"], record["tables"]) == ([], [])
    assert "no table" in record["doubts"][0]


@pytest.mark.parametrize(
    ("text", "count", "total", "doubts"),
    [
        ("2020年4月6日、4月28日，邵青分别窃得现金200元、300元。", 2, 500, []),
        (FIRST + "后邵青以同样的方式进入邻室，盗走现金400元。", 2, 2400, []),
        (FIRST + "同日14时许，邵青承认盗窃手机的事实。", 1, 2000, []),
        (FIRST + "2020年5月6日下午，他偷走现金2000元。", 2, 4000, ["twice"]),
        (
            "邵青盗窃贺岚停放在楼梯间的一辆电动车（经鉴定，价值2490元）时，被住户发现。",
            1,
            0,
            ["unclear"],
        ),
        ("邵青在贺岚家中寻找财物未果，便将黄牛（价值5560元）牵走。", 1, 5560, []),
        (
            "2019年7月至2020年3月期间，邵青多次盗窃现金共计20400元。"
            "2020年3月11日，邵青再次盗窃时被发现。",
            *(2, 20400, []),
        ),
        (FIRST + "公诉机关认为，邵青窃取他人现金2600元，数额较大。", 1, 2000, ["differs"]),
        ("邵青窃得手机一部（购买价2800元）。", 1, 2800, ["guessed"]),
        ("邵青以公开视频相要挟，向陆云索要3万元。", 1, 30000, ["guessed"]),
        ("邵青抢夺贺岚价值2300元的手机，因贺岚紧握不放而没有抢到。", 1, 0, ["unclear"]),
        (FIRST + "公诉人出示了以下材料：1、取款凭条：贺岚于2020年5月5日取款5000元。", 1, 2000, []),
        (
            judged(
                "邵青骗取贺岚9万元，后退还1万元。", "已归还的部分不计入犯罪数额。", 邵青="诈骗罪"
            ),
            *(1, 90000, ["deducted"]),
        ),
        (judged("邵青骗取贺岚9万元。", "邵青诈骗95000元。", 邵青="诈骗罪"), 1, 90000, ["differs"]),
        (FIRST + "其在门外徘徊许久，终究作罢。", 1, 2000, ["partly_attempted"]),
        (SECOND + "邵青又用该手机向外转账700元。综上，邵青盗窃数额共计3700元。", 1, 3700, []),
    ],
)
def test_each_crime_is_counted_once_and_the_stated_total_checks_it(text, count, total, doubts):
    found = table(text)
    assert (found.count, found.total.value, reasons(found)) == (count, total, doubts)


def test_values_given_respectively_go_to_the_rows_in_turn():
    found = table(
        "2020年5月6日，邵青窃得电动车一辆。同年7月2日，邵青窃得电动车一辆。"
        "经鉴定，上述车辆分别价值1280元、1600元。"
    )
    assert [[a.value for a in row.sums["item_value"]] for row in found.rows] == [[1280], [1600]]


def test_cash_listed_after_valued_goods_is_cash():
    (row,) = table("邵青窃得价值2380元的手机一部及人民币4890元。").rows
    assert [row.sums[column][0].value for column in ("item_value", "stolen_money")] == [2380, 4890]


@pytest.mark.parametrize(
    ("text", "crime", "total"),
    [
        ("被告人邵青佯称招工，向前来报名的4人每人收取体检费300元。", "fraud", 1200),
        ("邵青分四次骗取贺岚钱款，每次2500元。", "fraud", 10000),
        ("邵青把一条价值80元的仿制项链冒充金项链，以6000元卖给陆云。", "fraud", 6000),
        ("邵青骗取贺岚9万元，从中获利4万元。", "fraud", 90000),
        ("被告人邵青恶意透支，尚欠本金21000元，利息900元，合计21900元。", "fraud", 21000),
        ("邵青以砸店相威胁，每周向贺岚强收200元，前后共5周。", "extortion", 1000),
        ("邵青把贺岚推倒，扯下其项链一条（价值2700元）。", "robbery", 2700),
        ("邵青持刀逼贺岚交出现金300元，又勒令其转账900元。", "robbery", 1200),
        ("邵青抓起柜台上的手机一部（价值1900元）转身就跑。", "snatching", 1900),
        ("邵青利用担任会计的便利，将公款4万元转入本人账户用于还债。", "embezzlement", 40000),
        ("邵青窃得储蓄卡一张（卡内余额6万元），后取走700元。", "theft", 700),
        ("邵青从贺岚装有900元的信封里抽走400元。", "theft", 400),
        ("邵青窃得现金600元，抽屉里的800元没有动。", "theft", 600),
        ("邵青窃得现金600元和200元的美元。", "theft", 600),
        ("邵青撬门窃得现金600元。贺岚更换门锁花了260元。", "theft", 600),
        ("邵青窃得手机一部，价值2100元。贺岚与其协商未果，遂报警。", "theft", 2100),
    ],
)
def test_a_taking_is_known_by_many_words(text, crime, total):
    found = table(text)
    assert (found.crime, found.total.value, reasons(found)) == (crime, total, [])


@pytest.mark.parametrize(
    "attempt",
    [
        "邵青爬上陆云家的窗台，因护栏撬不开而放弃。",
        "邵青把手伸向陆云的口袋，被当场抓住。",
        "邵青潜入陆云家，翻动抽屉时惊醒了主人，随即逃走。",
        "邵青拉开陆云的车门，未寻得钱物。",
        "邵青拉拽陆云价值900元的项链，未能得手。",
    ],
)
def test_a_failure_on_another_day_is_a_row_of_its_own(attempt):
    found = table(f"{FIRST}同月9日，{attempt}")
    assert ([row.outcome for row in found.rows], found.total.value) == (
        ["completed", "attempted"],
        2000,
    )


@pytest.mark.parametrize(
    ("text", "count", "total", "doubts"),
    [
        (FIRST + "同月9日，邵青把陆云的手机（价值900元）揣进怀里。", 2, 2900, []),
        (FIRST + "同年7月2日，贺岚谅解了邵青盗窃其2000元一事。", 1, 2000, []),
        (FIRST + "另查明，2020年7月2日，邵青窃得陆云现金300元。", 2, 2300, []),
        (FIRST + SECOND + "邵青共盗窃二次。", 2, 5000, []),
        (FIRST + SECOND + "算下来，邵青所窃的东西值4700元。", 2, 5000, ["differs"]),
        (FIRST + SECOND + "本案涉及的现金和手机合计价值5400元。", 2, 5000, ["differs"]),
        (SECOND + "经重新鉴定，该手机价值2600元。", 1, 2600, ["unplaced"]),
        ("邵青骗取贺岚5万元，其中未遂部分为1万元。", 1, 50000, ["sum_has_attempts"]),
    ],
)
def test_what_only_looks_back_adds_nothing(text, count, total, doubts):
    found = table(text)
    assert (found.count, found.total.value, reasons(found)) == (count, total, doubts)


@pytest.mark.parametrize(
    ("lead", "doubts"),
    [
        ("背着温禾", []),
        ("趁温禾外出", []),
        ("约温禾同去，温禾不同意，邵青便", []),
        ("骑着温禾的摩托车外出", ["took_part"]),
    ],
)
def test_a_defendant_who_is_only_mentioned_takes_no_part(lead, doubts):
    found = table(
        judged(
            "1.2020年5月6日，被告人邵青、温禾窃得现金2000元。"
            f"2.同年6月1日，被告人邵青{lead}，窃得电动车一辆，价值3000元。"
        )
    )
    assert (shares(found), reasons(found)) == ({"邵青": 5000, "温禾": 2000}, doubts)


def test_someone_whom_the_model_mistakes_for_a_thief_has_no_total():
    assert shares(table("被告人邵青将詹若水停放的电动车盗走，价值900元。")) == {"邵青": 900}


def test_a_convicted_defendant_who_is_in_no_row_is_pointed_out():
    assert reasons(table(judged(FIRST))) == ["in_no_row"]


@pytest.mark.parametrize("which", ["后一起", "盗窃电缆的一节"])
def test_the_reasoning_may_name_an_attempt_by_its_place_or_its_goods(which):
    assert table(judged(FOUR, f"{which}系未遂。")).total.value == 11450


def test_dated_testimony_is_no_further_crime():
    facts = (
        f"{FIRST}\n上述事实，有下列证据证实。1.被害人贺岚的陈述：我常去柳桥路。"
        "2020年4月，有人偷走我的现金700元。"
    )
    assert table(judged(facts, 邵青="盗窃罪")).total.value == 2000


def test_a_bribe_is_kept_out_of_what_was_embezzled():
    facts = (
        "1.2020年5月6日，被告人邵青利用职务便利，侵吞公款4万元。"
        "2.同年6月1日，被告人邵青利用职务便利，收受陆云现金9万元。"
    )
    found = table(judged(facts, 邵青="贪污罪 受贿罪"))
    assert (found.total.value, reasons(found)) == (40000, ["mixed"])


def test_money_given_back_is_found_where_the_facts_are_not_told():
    text = judged("与指控一致。另查明，邵青退还贺岚500元。", 邵青="盗窃罪")
    found = table(text.replace("经审理查明", f"公诉机关指控：{FIRST}\n经审理查明"))
    assert [amount.value for amount in found.set_apart("returned")] == [500]


@pytest.mark.parametrize(
    ("text", "count", "total"),
    [
        ("邵青窃得现金3万5。", 1, 35000),
        ("邵青在G12次列车上窃得现金800元。", 1, 800),
        (f"1.{FIRST[:-1]}2．{SECOND}", 2, 5000),
        (f"{FIRST}同年6月1日，邵青再次到柳桥路时被抓获，手机已归还贺岚。", 1, 2000),
        (f"{FIRST}同年6月1日，邵青撬开贺岚的摩托车，在发动时被发现。该车价值900元。", 2, 2000),
    ],
)
def test_what_only_looks_like_another_crime_is_not_counted(text, count, total):
    assert (table(text).count, table(text).total.value) == (count, total)


@pytest.mark.parametrize(
    "text",
    [
        "邵青先后盗窃五次（既遂3起，未遂2起），窃得现金900元。",
        "贺岚的包内有现金5000元，邵青将其中的3000元盗走。",
        f"{FIRST}同年5月9日，被告人邵青将现金2500元放在贺岚的床上。",
    ],
)
def test_a_sum_that_may_not_all_be_taken_is_pointed_out(text):
    assert reasons(table(text))


def counts_and_totals(text):
    return {each.crime: (each.count, each.total.value) for each in case_of(text).tables}


ROBBED = "2020年7月2日，被告人邵青持刀威胁陆云，抢走现金600元。"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2020年5月6日，被告人邵青趁无人之机，××贺岚的现金900元。", {"theft": (1, 900)}),
        (
            "2020年5月6日，被告人邵青在柳桥路××贺岚的手机一部，价值900元。" + ROBBED,
            {"theft": (1, 900), "robbery": (1, 600)},
        ),
        ("2020年5月6日，被告人邵青持刀威胁，××贺岚的现金900元。", {"robbery": (1, 900)}),
        ("2020年5月6日，被告人邵青谎称代办入学，××贺岚现金900元。", {"fraud": (1, 900)}),
        (
            "2020年5月6日，被告人邵青谎称借用，趁贺岚不备，××其手机一部，价值900元。",
            {"theft": (1, 900)},
        ),
        (
            f"一、盗窃事实{FIRST}二、抢劫事实1.{ROBBED}"
            "2.2020年8月3日，被告人邵青窃得贺岚的现金100元，被发现后将其推开。",
            {"theft": (1, 2000), "robbery": (2, 700)},
        ),
        (
            f"一、××罪{FIRST}二、××罪2020年8月3日，被告人邵青入室窃得苏小满的现金100元，"
            "被发现后持刀威胁苏小满。",
            {"theft": (1, 2000), "robbery": (1, 100)},
        ),
        (
            f"一、××罪{FIRST}二、××罪2020年8月3日，被告人邵青来到车棚，点燃苏小满的电动车，价值700元。",
            {"theft": (1, 2000)},
        ),
        ("2020年5月6日，被告人邵青利用工作便利，窃得厂内电缆，价值300元。", {"theft": (1, 300)}),
    ],
)
def test_a_passage_goes_to_the_table_of_its_own_crime(text, expected):
    assert counts_and_totals(text) == expected


@pytest.mark.parametrize(
    ("text", "count", "total"),
    [
        ("2020年5月6日，被告人邵青分别进入贺岚、陆云家中，窃得现金共计900元。", 2, 900),
        ("2020年5月的一天和6月3日，被告人邵青先后窃得电瓶，价值900元。", 2, 900),
        (FIRST + "后邵青至被害人陆云家，盗走现金100元。", 2, 2100),
        ("2020年5月的一天，被告人邵青两次窃得陆云的现金800元。" + SECOND, 3, 3800),
        ("2020年5月6日，被告人邵青窃得香烟，又从抽屉内窃取现金100元。", 1, 100),
        ("2020年5月6日，被告人邵青盗走贺岚的银行卡，支取8次，共计900元。", 1, 900),
        (FIRST + SECOND + "上述2次盗窃，邵青盗得财物共计5000元。", 2, 5000),
        (FIRST + SECOND + "2020年7月9日，经鉴定，邵青两次盗窃财物共计5000元。", 2, 5000),
        (FIRST + "在其准备继续盗窃时，于次日凌晨被民警抓获。", 1, 2000),
        (FIRST + "2020年6月1日，邵青翻窗入室准备实施盗窃，被陆云发现并当场抓获。", 2, 2000),
        (FIRST + "2020年6月1日，被告人邵青撬门入室，但未有获得财物。", 2, 2000),
        ("2020年4月，被告人邵青、温禾预谋，意图盗窃电缆。" + FIRST, 1, 2000),
        (SECOND + "同月9日，被告人邵青来到集市，将该手机以700元卖给被害人陆云。", 1, 3000),
        ("邵青窃得现金300元、手机一部，共计价值400元。其中现金300元被邵青使用。", 1, 400),
        ("2020年5月1日，邵青伙同温禾（已判处）窃得陆云的现金100元。" + FIRST, 2, 2100),
        ("经审理查明，（一）盗窃部分1、" + FIRST + "2、" + SECOND, 2, 5000),
        (FIRST + SECOND + "被告人邵青盗窃总价值5000元。", 2, 5000),
        ("2020年5月6日，被告人邵青盗得现金900元，又在抽屉内盗走现金100元。", 1, 1000),
        ("2020年5月，被告人邵青分三次将电缆盗走，价值900元。", 3, 900),
        ("2020年5月6日，被告人邵青盗走二元杂交猪仔5只，价值900元。", 1, 900),
        (
            f"1.{FIRST}2.同年6月1日，邵青窃得陆云的现金100元，又到苏小满家窃得现金50元。"
            "综上，邵青盗窃2起。",
            2,
            2150,
        ),
    ],
)
def test_each_theft_is_counted_once(text, count, total):
    assert counts_and_totals(text) == {"theft": (count, total)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("邵青窃得贺岚的项链一条。贺岚称项链价值5000元。", "guessed"),
        ("邵青窃得项链一条（被害人自报价值5000元）。", "guessed"),
        ("邵青盗走白酒4瓶（报失价值1200元）。", "guessed"),
        (
            "邵青窃得香烟、手机。经鉴定，香烟价值95.1元，手机价值3800元，合计3895.1元，取整为3900元。",
            "differs",
        ),
    ],
)
def test_a_value_that_may_not_be_the_courts_is_flagged(text, reason):
    assert reason in reasons(table(text))


def test_money_handed_in_beside_a_fine_is_kept():
    found = table(FIRST + "案发后，邵青退缴赃款2000元及罚金1000元。")
    assert [amount.value for amount in found.set_apart("returned")] == [2000]
