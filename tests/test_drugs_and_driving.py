"""The tables of drug crimes and of dangerous driving."""

import pytest

from legal_ner_core.charges.table import domain_with_tables
from legal_ner_core.reports.offence_lines import offence_record
from legal_ner_core.reports.offences import family_sheets, offence_sheet
from tests.crimes import case_of, judged, reasons

SALE = (
    "邵青以300元向温禾贩卖冰毒0.5克，"
    "民警另从其住处查获甲基苯丙胺2包，分别净重1.2克、0.8克，共计2克。"
)
DRIVE = (
    "2020年5月6日19时许，被告人邵青在家中饮酒。次日0时30分许，邵青驾驶青A12345号小型轿车，"
    "行驶至临溪县柳桥路口时，与贺岚的电动车相撞。呼气检测结果为142mg/100ml，"
    "血液中乙醇含量为126.5毫克/100毫升，超过80mg/100ml的标准。经认定，邵青负事故全部责任。"
)
ICE, HEROIN = "甲基苯丙胺", "海洛因"


def record(text):
    found = offence_record(case_of(text).tables)
    (table,) = found["tables"]
    return found | table


def values(row, *keys):
    return [[each if isinstance(each, str) else each["value"] for each in row[k]] for k in keys]


def test_a_sale_and_a_seizure_are_a_row_each():
    keys = ("acts", "suspects", "recipients", "drugs", "grams", "prices")
    assert [values(row, *keys) for row in record(SALE)["rows"]] == [
        [["sale"], ["邵青"], ["温禾"], [ICE], ["0.50"], ["300"]],
        [["seizure"], ["邵青"], [], [ICE], ["1.20", "0.80"], []],
    ]


@pytest.mark.parametrize(
    ("text", "sold", "seized"),
    [
        (SALE, {ICE: "0.50"}, {ICE: "2"}),
        ("被告人邵青将白粉1克卖给温禾。次日，邵青又卖给陆云海洛因2克。", {HEROIN: "3"}, {}),
        ("民警从被告人邵青身上查获海洛因1.8克、冰毒12克。", {}, {HEROIN: "1.80", ICE: "12"}),
        ("被告人邵青向温禾出售K粉3包，每包重2克。", {"氯胺酮": "6"}, {}),
        ("民警在被告人邵青车内查获冰毒1.5千克。", {}, {ICE: "1500"}),
        ("被告人邵青向温禾贩卖冰毒1克、麻古0.2克。", {ICE: "1", "甲基苯丙胺片剂": "0.20"}, {}),
        (
            "被告人邵青向温禾贩卖毒品1包，被当场抓获。民警从温禾处查获白色晶体1包，净重0.6克，"
            "从邵青身上查获白色晶体2包，净重3克。经鉴定，均检出甲基苯丙胺成分。",
            *({ICE: "0.60"}, {ICE: "3"}),
        ),
        (
            "被告人邵青约定卖给温禾冰毒5克，后将一包冰毒交给温禾。经鉴定，该包毒品净重4.64克。",
            *({ICE: "4.64"}, {}),
        ),
        (
            "被告人邵青先后两次贩卖冰毒共计3克，具体事实如下：1.2020年5月6日，邵青卖给温禾冰毒1克。"
            "2.同月9日，邵青卖给陆云冰毒2克。",
            *({ICE: "3"}, {}),
        ),
        ("温禾以200元向被告人邵青购买海洛因0.3克。", {HEROIN: "0.30"}, {}),
        ("被告人邵青向温禾贩卖辣面3克。", {"辣面": "3"}, {}),
        ("被告人邵青将冰毒0.5克和海洛因0.2克卖给温禾。", {ICE: "0.50", HEROIN: "0.20"}, {}),
        ("被告人邵青从陆云处购进冰毒10克，后将其中2克卖给温禾。", {ICE: "2"}, {}),
        (
            "2020年5月6日，温禾向被告人邵青求购冰毒。当晚，温禾从邵青处购得冰毒3克。",
            *({ICE: "3"}, {}),
        ),
        ("被告人邵青将冰毒1.1克藏于消防栓内，通知温禾取走。", {ICE: "1.10"}, {}),
        ("民警从被告人邵青包内查获海洛因，净重38克，从中取样0.5克送检。", {}, {HEROIN: "38"}),
        (
            "民警从被告人邵青家中查获粉末两包，一包净重26克，检出海洛因；另一包净重55克，未检出毒品。",
            *({}, {HEROIN: "26"}),
        ),
        ("民警在被告人邵青口袋内发现冰毒一袋，净重19克。", {}, {ICE: "19"}),
        ("民警查获被告人邵青持有的冰毒共计15克，其中一包10克，另一包5克。", {}, {ICE: "15"}),
        (
            "被告人邵青将一包冰毒（共净重0.6克）和一包白粉（共净重0.2克）卖给温禾。",
            *({ICE: "0.60", HEROIN: "0.20"}, {}),
        ),
        ("民警查获被告人邵青的冰毒、海洛因，分别重7克、4克。", {}, {ICE: "7", HEROIN: "4"}),
        (
            "被告人邵青卖给温禾冰毒一包，被民警抓获，当场缴获前述毒品。经称量，净重0.4克。",
            *({ICE: "0.40"}, {}),
        ),
        ("被告人邵青卖给温禾冰毒1克，民警当场查获冰毒6克。", {ICE: "1"}, {ICE: "6"}),
        ("民警查获被告人邵青的海洛因，净重12克，留取0.3克作为检材。", {}, {HEROIN: "12"}),
        ("被告人邵青买来冰毒4克，自己吸食1克，把3克卖给温禾。", {ICE: "3"}, {}),
        (
            "民警查获被告人邵青的粉末和晶体。经鉴定，粉末净重4克，检出海洛因；晶体净重9克，检出甲基苯丙胺。",
            *({}, {HEROIN: "4", ICE: "9"}),
        ),
        ("被告人邵青卖给温禾海洛因0.2克，0.2克海洛因被当场收缴。", {HEROIN: "0.20"}, {}),
        (
            "民警查获被告人邵青的冰毒约30克。经鉴定，查获冰毒净重28克。上述毒品已收缴。",
            {},
            {ICE: "28"},
        ),
        ("民警根据被告人邵青的交代，从其柜中查获冰毒14克。", {}, {ICE: "14"}),
        ("被告人邵青为温禾代购海洛因0.1克，收取好处费50元。", {HEROIN: "0.10"}, {}),
        (
            "2020年5月至6月，被告人邵青两次卖给温禾冰毒共2克。2020年6月20日，邵青卖给陆云冰毒1克。",
            *({ICE: "3"}, {}),
        ),
        ("温禾找到被告人邵青，邵青以300元向其出售海洛因0.3克。", {HEROIN: "0.30"}, {}),
        ("被告人邵青分别向温禾、陆云各贩卖冰毒0.6克。", {ICE: "1.20"}, {}),
        ("被告人邵青两次向温禾出售冰毒，第一次0.3克；第二次0.6克。", {ICE: "0.90"}, {}),
        (
            "被告人邵青卖给温禾冰毒两次，每次0.5克；卖给陆云三次，每次0.3克。",
            *({ICE: "1.90"}, {}),
        ),
        (
            "2020年5月6日，被告人邵青卖给温禾冰毒1克。同月9日，邵青卖给陆云冰毒2克。以上合计贩卖冰毒3克。",
            *({ICE: "3"}, {}),
        ),
        (
            "被告人邵青长期贩卖海洛因。2020年5月6日，邵青卖给温禾海洛因1克。",
            *({HEROIN: "1"}, {}),
        ),
        ("被告人邵青接到电话后，先从上家处购入冰毒1克，再将0.7克卖给温禾。", {ICE: "0.70"}, {}),
        (
            "被告人邵青卖给温禾冰毒0.4克。邵青协助抓获了曾向其出售20克冰毒的上线陆云。",
            *({ICE: "0.40"}, {}),
        ),
        (
            "被告人邵青收取温禾1500元后，将冰毒2克藏于茶叶罐内，通过快递发给温禾。",
            *({ICE: "2"}, {}),
        ),
        (
            "温禾与被告人邵青约定购买1克海洛因。二人完成交易后被抓获。民警从温禾手中缴获块状物1包（净重0.86克），"
            "从邵青裤袋内缴获块状物3包（共净重2.35克）。经鉴定，均检出海洛因。",
            *({HEROIN: "0.86"}, {HEROIN: "2.35"}),
        ),
        (
            "被告人邵青卖给温禾冰毒两包。从温禾处扣押的两包净重1.76克；从邵青处扣押的七包冰毒净重6.02克。",
            *({ICE: "1.76"}, {ICE: "6.02"}),
        ),
        (
            "被告人邵青卖给温禾冰毒1袋，温禾下楼后被抓获，民警从其裤袋内查获该袋毒品，净重0.67克。",
            *({ICE: "0.67"}, {}),
        ),
        (
            "民警查获被告人邵青的冰毒5袋。经称量，含袋总重23.5克，包装袋重1.5克，净重22克。",
            *({}, {ICE: "22"}),
        ),
        (
            "被告人邵青卖给温禾毒品1包。民警从温禾处扣押毒品1包（1号检材），从邵青房间扣押毒品2包（2号、3号检材）。"
            "经鉴定：1号检材净重0.66克，检出冰毒；2号检材净重2.41克，检出冰毒；3号检材净重0.37克，检出海洛因。",
            *({ICE: "0.66"}, {ICE: "2.41", HEROIN: "0.37"}),
        ),
        (
            "民警查获被告人邵青的晶体2包（1号、2号）、粉末1包（3号）。经称量，1号净重3克，2号净重14克，3号净重7克。"
            "经鉴定，1号、2号检出甲基苯丙胺，3号检出海洛因。",
            *({}, {ICE: "17", HEROIN: "7"}),
        ),
        (
            "民警查获被告人邵青的晶体和粉末。经称量，晶体分别净重9克、14克，粉末净重4克。"
            "经鉴定，晶体中检出甲基苯丙胺，粉末系海洛因。",
            *({}, {ICE: "23", HEROIN: "4"}),
        ),
        (
            "民警查获被告人邵青的疑似毒品。经称重，1号净重12克，2号净重5克。"
            "经鉴定，1号检材检出海洛因，2号检材未检出毒品。",
            *({}, {HEROIN: "12"}),
        ),
        ("民警查获被告人邵青的冰毒3包，分别净重0.94、1.5、0.06克。", {}, {ICE: "2.50"}),
        (
            "被告人邵青卖给温禾毒品。民警从温禾处提取粉末1包，编为1号；从邵青口袋内提取粉末2包，编为2至3号。"
            "经称量，1号净重0.08克，2至3号分别净重0.09克、0.11克。经鉴定，均检出海洛因。",
            *({HEROIN: "0.08"}, {HEROIN: "0.20"}),
        ),
        (
            "被告人邵青卖给温禾冰毒2克。民警在邵青的箱中缴获其未出售的冰毒16克。其贩卖毒品共计18克。",
            *({ICE: "2"}, {ICE: "16"}),
        ),
        ("民警查获被告人邵青的大麻1包，净重7克。经鉴定，检出四氢大麻酚。", {}, {"大麻": "7"}),
    ],
)
def test_grams_are_totalled_by_drug_with_sold_apart_from_seized(text, sold, seized):
    found = record(text)
    assert (found["grams_sold"], found["grams_seized"], found["doubts"]) == (sold, seized, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SALE.replace("共计2克", "共计2.4克"), "weights_differ"),
        ("被告人邵青向温禾贩卖冰毒一包。", "unweighed"),
        ("被告人邵青携带冰毒寻找买家，民警从其包内查获冰毒9克。", "untold_sale"),
        (
            "被告人邵青卖给温禾冰毒。经称量，温禾交出的冰毒净重0.2克，邵青丢弃的冰毒净重2克。",
            "sold_or_held",
        ),
        ("被告人邵青卖给温禾冰毒9克。经鉴定，冰毒净重0.5克。", "weights_differ"),
        ("陆云将冰毒9克卖给被告人邵青。", "untried_seller"),
        ("民警查获被告人邵青的海洛因共9克。经检验，部分检材未检出毒品。", "no_drug_found"),
        (judged(SALE, "邵青贩卖甲基苯丙胺4克。", 邵青="贩卖毒品罪"), "other_weight"),
    ],
)
def test_a_weight_that_is_missing_or_differs_is_pointed_out(text, reason):
    assert reasons(case_of(text).tables[0]) == [reason]


def test_a_drugs_street_name_is_nobodys_nickname():
    case = case_of("被告人邵青向温禾贩卖甲基苯丙胺片剂（俗称“麻果”）3颗。")
    assert {person.name for person in case.judgment.people} == {"邵青", "温禾"}


def test_a_supplier_is_named_and_is_no_buyer():
    (row,) = record("被告人邵青向陆云购得冰毒5克，后卖给温禾1克。民警从温禾处缴获其购买的冰毒。")[
        "rows"
    ]
    assert values(row, "suppliers", "recipients", "grams") == [["陆云"], ["温禾"], ["1"]]


def test_sheltering_names_the_guests_and_adds_no_grams():
    found = record("2020年5月6日，被告人邵青在临溪县柳桥路容留温禾、陆云吸食冰毒0.3克。")
    (row,) = found["rows"]
    assert (row["date"], found["grams_sold"], found["grams_seized"]) == ("2020-05-06", {}, {})
    assert values(row, "acts", "places", "suspects", "recipients") == [
        *(["sheltering"], ["临溪县柳桥路"], ["邵青"], ["温禾", "陆云"])
    ]


def test_sheltering_is_known_without_its_verb_and_a_heading_is_no_row():
    facts = (
        "一、容留他人吸毒事实\n2020年5月6日，被告人邵青登记入住宾馆，邀请温禾吸食冰毒。"
        "同月19日，邵青又让陆云在其轿车内吸食冰毒。"
    )
    rows = record(judged(facts, 邵青="容留他人吸毒罪"))["rows"]
    assert [values(row, "recipients") for row in rows] == [[["温禾"]], [["陆云"]]]


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        (SALE, "drugs"),
        (judged(SALE, 邵青="贩卖毒品罪"), "drugs"),
        (judged("邵青骗取贺岚9000元。" + SALE, 邵青="诈骗罪 贩卖毒品罪"), "theft"),
        ("邵青为购买毒品，抢走贺岚的手机。", "theft"),
        ("原告温禾购茶叶支付86元，请求赔偿1000元，本院判令退还86元，驳回其余请求。", "food"),
        ("原告以奶粉过期为由，要求被告退还货款86元，并依食品安全法支付赔偿金。", "food"),
    ],
)
def test_a_text_is_read_by_the_model_that_its_tables_need(text, domain):
    assert domain_with_tables(text) == domain


def test_a_drive_has_its_time_road_vehicle_tests_accident_and_fault():
    found = record(judged(DRIVE, 邵青="危险驾驶罪"))
    (row,) = found["rows"]
    assert (row["date"], found["doubts"]) == ("2020-05-07", [])
    assert values(row, "hours", "roads", "suspects", "vehicles") == [
        *(["0时30分许"], ["临溪县柳桥路口"], ["邵青"], ["青A12345号小型轿车"])
    ]
    assert values(row, "blood_alcohol", "breath_alcohol", "accident", "fault") == [
        *(["126.50"], ["142"], ["与贺岚的电动车相撞"], ["邵青负事故全部责任"])
    ]


@pytest.mark.parametrize(
    ("tests", "blood", "breath", "doubts"),
    [
        ("呼气检测结果为142mg/100ml，血液中乙醇含量为126.5毫克/100毫升。", ["126.50"], ["142"], []),
        ("经抽血检验，每100毫升血液中含乙醇203毫克。", ["203"], [], []),
        ("现场吹气值为99mg/100ml。后经鉴定，其血醇含量为1.1mg/ml。", ["110"], ["99"], []),
        ("经检验，每百毫升血液中含乙醇一百二十六毫克。", ["126"], [], []),
        ("经鉴定，血醇含量为一百五十八点三毫克/一百毫升。", ["158.30"], [], []),
        ("其呼气检测值和血液乙醇检验值分别为149mg/100ml、172mg/100ml。", ["172"], ["149"], []),
        (
            "经鉴定，被害人血液中乙醇含量为34mg/100ml，被告人血液中乙醇含量为188mg/100ml。",
            *(["188"], [], []),
        ),
        (
            "从被告人邵青的血样中检出乙醇，含量为188mg/100ml；从陆云的血样中检出乙醇，含量为95mg/100ml。",
            *(["188"], [], []),
        ),
        ("含量达80mg/100ml即为醉酒，经鉴定其血液乙醇含量为190mg/100ml。", ["190"], [], []),
        ("经吹气和抽血检验，其酒精含量分别是99mg/100ml、104mg/100ml。", ["104"], ["99"], []),
        (
            "经鉴定，陆云、被告人邵青血液中的乙醇含量分别为95mg/100ml和188mg/100ml。",
            ["188"],
            [],
            [],
        ),
        (
            "经鉴定，乘车人陆云血液中乙醇含量为95mg/100ml，被告人邵青为188mg/100ml。",
            ["188"],
            [],
            [],
        ),
        ("呼气检测为189mg/100ml。经血液检验，乙醇含量为每100毫升224毫克。", ["224"], ["189"], []),
        ("经鉴定，对方驾驶员血液中乙醇含量为95mg/100ml。", [], [], ["no_blood_test"]),
        ("经呼气式酒精测试，其血液酒精含量为142mg/100ml。", [], ["142"], ["no_blood_test"]),
        (
            "经鉴定，血液中乙醇含量为126mg/100ml。经重新鉴定，乙醇含量为119mg/100ml。",
            *(["126", "119"], [], ["blood_tests"]),
        ),
    ],
)
def test_the_blood_test_is_kept_apart_from_the_breath_test(tests, blood, breath, doubts):
    text = f"邵青酒后驾驶轿车被查获，未发生交通事故。{tests}"
    (row,) = record(text)["rows"]
    assert values(row, "blood_alcohol", "breath_alcohol", "accident") == [blood, breath, []]
    assert reasons(case_of(text).tables[0]) == doubts


def test_an_earlier_penalty_is_no_drive_and_a_second_drive_is_a_row():
    again = "2020年8月1日，邵青又醉酒驾驶摩托车行驶至东湖路时被查获，血液中乙醇含量为90mg/100ml。"
    past = "邵青曾因饮酒后驾驶机动车被罚款1000元。"
    rows = record(past + DRIVE + again)["rows"]
    assert [values(row, "blood_alcohol") for row in rows] == [[["126.50"]], [["90"]]]


def test_a_workbook_has_a_sheet_for_each_family_and_a_csv_file_has_them_all():
    cases = [case_of(text) for text in (SALE, DRIVE, "邵青窃得现金500元。")]
    sheets = [(sheet.name, len(sheet.rows)) for sheet in family_sheets(cases, "en")]
    assert sheets == [("offences", 1), ("drugs", 2), ("driving", 1)]
    header, *rows = offence_sheet(cases, "en").plain("en")
    assert [row[header.index("Grams")] for row in rows] == [0.5, 2, None, None]
