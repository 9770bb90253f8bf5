"""The masked draft, from given entities."""

from dataclasses import replace

import pytest

from legal_ner_core.masking.cautions import bars_to_publication, suspected, unexplained
from legal_ner_core.masking.detectors.learned import for_drafts_only
from legal_ner_core.masking.policies import Rules
from legal_ner_core.reports.drafts import Draft
from legal_ner_core.review.case import Case
from tests.fiction import labelled
from tests.judgments import CIVIL, THEFT, tried
from tests.wrapping import STYLES, wrapped


def case_of(marked, *rules):
    """`[name]` is a person whom the model found."""
    document = labelled(marked.replace("]", "|person]"), score=0.99)
    return Case("", document.text, "ruling", document.entities, rules=Rules(*rules))


def draft(marked, *rules):
    return case_of(marked, *rules).draft


def civil(cause, facts=""):
    heading = "临溪县人民法院\n民事判决书\n原告：温禾，女。\n被告：邵青，男。\n"
    return f"{heading}原告温禾与被告邵青{cause}一案，现已审理终结。{facts}"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "被告人[邵青]，住临溪县柳桥路8号。被害人[贺岚]、证人[贺明远]、鉴定人[欧阳澄]。贺岚称手机被盗。",
            "被告人邵青，住临溪县。被害人贺某1、证人贺某2、鉴定人欧阳某。贺某1称手机被盗。",
        ),
        ("被害人[阿依古丽·买买提]报案。", "被害人阿某报案。"),
        ("被害人[賀　雲]報案，賀雲稱被盜。", "被害人賀某報案，賀某稱被盜。"),
        ("证人[贺岚]、[温禾]的证言。", "证人贺某、温某的证言。"),
        ("被害人[贺某]报案，证人[贺明远]在场。", "被害人贺某报案，证人贺某1在场。"),
        ("被害人贺明远的陈述。", "被害人贺某的陈述。"),
        ("被告人[邵青]与[贺岚]争吵。", "被告人邵青与贺某争吵。"),
        ("被告人[邵青]、[贺岚]争吵。证人[贺岚]的证言。", "被告人邵青、贺某争吵。证人贺某的证言。"),
        ("被害人[贺明远]的陈述。致[贺明远左]臂受伤。", "被害人贺某的陈述。致贺某左臂受伤。"),
        ("被告人[邵青]，男。[邵青山]随后赶到。", "被告人邵青，男。邵某随后赶到。"),
        ("证人[贺岚]的证言。他[朝贺岚]走去。", "证人贺某的证言。他朝贺某走去。"),
        ("[扎西顿珠]和[冉明远]随后赶到。", "扎某和冉某随后赶到。"),
        ("窃得温禾的电动车、盗走房间里的现金。", "窃得温某的电动车、盗走房间里的现金。"),
        ("被告人[邵青]，男。[邵青窃得温禾]的手机。", "被告人邵青，男。邵青窃得温某的手机。"),
        ("[温禾]随后赶到。", "温某随后赶到。"),
        ("被害人[高兴]报案，家人很高兴。", "被害人高某报案，家人很高兴。"),
        (
            "被告人[邵青]（16周岁）。\n法定代理人[邵明远]。",
            "被告人邵某1（16周岁）。\n法定代理人邵某2。",
        ),
        (
            "被告人[邵青]，男，2003年5月6日出生。2020年3月1日22时许作案。",
            "被告人邵某，男，2003年5月6日出生。2020年3月1日22时许作案。",
        ),
        ("住青川省临溪市东湖区望江小区3栋502室。", "住青川省临溪市东湖区。"),
        ("户籍地青川省临溪县青石镇柳桥村二组，务农。", "户籍地青川省临溪县，务农。"),
        ("证人[温禾]（电话13900000000）住临溪县柳桥路8号。", "证人温某住临溪县。"),
        ("翻窗进入临溪县柳桥路8号2单元501室，窃得手机。", "翻窗进入临溪县×，窃得手机。"),
        ("来到[贺岚]租住的望江公寓504号房。", "来到贺某租住的×。"),
        ("这是[贺岚]租住的临溪县柳桥路8号。", "这是贺某租住的临溪县×。"),
        ("其住处位于临溪县望江雅筑。", "其住处位于临溪县。"),
        ("系临溪县青石村村民。", "系临溪县村民。"),
        ("住湖南省宁乡市青石镇柳桥村。", "住湖南省宁乡市。"),
        ("在临溪县柳桥路8号被抓获。", "在临溪县×被抓获。"),
        (
            "[贺岚]，住临溪县柳桥路8号，公民身份号码990101199003070018，电话13900000000。",
            "贺某，住临溪县。",
        ),
        ("男，990101900315123，汉族。", "男，汉族。"),
        ("男，公民身份号码99010119900315123x，护照号码E00000001。", "男。"),
        ("女，电话199 0000 1234，邮箱he.lan@example.com。", "女。"),
        (
            "用抖音号helan_000联系，留下电话一三九零零零零零零零零后离开。",
            "用抖音号×联系，留下电话×后离开。",
        ),
        ("转入卡号6200 0000 0000 0001 234内。", "转入卡号×内。"),
        ("驾驶青Z·12345号轿车（车架号LXX00000000000001）。", "驾驶×号轿车。"),
        ("骑号牌为临溪000001的电动车。", "骑号牌为×的电动车。"),
        ("持有青（2020）临溪县不动产权第0000001号证书。", "持有×证书。"),
        ("被害人[贺岚清]陈述，岚清当晚在家。", "被害人贺某陈述，贺某当晚在家。"),
        (
            "被害人[贺岚清]（绰号“黑皮”）称，小贺、贺总、岚姐和黑皮都是她。",
            "被害人贺某（绰号“贺某”）称，贺某、贺某、贺某和贺某都是她。",
        ),
        ("证人[贺岚]、[贺明远]称，贺总不在。", "证人贺某1、贺某2称，贺某不在。"),
        (
            "一辆摩托车（车主：海岚）；儿子贺小宝；店员小芳看见。",
            "一辆摩托车（车主：海某）；儿子贺某；店员小某看见。",
        ),
        (
            "[阿玲]看见了。\n审判员　[张惠玲]\n书记员　[苏小满]",
            "阿某看见了。\n审判员　张惠玲\n书记员　苏小满",
        ),
        ("被告人[李芳]被店员[小芳]发现。", "被告人李芳被店员小某发现。"),
        ("被告人[邵青]殴打绰号“黑皮”的男子。", "被告人邵青殴打绰号“黑某”的男子。"),
        ("原告[温禾]，住所地临溪县柳桥路8号。", "原告温禾，住所地临溪县。"),
        ("由其子女代位继承，[温禾]同意。", "由其子女代位继承，温某同意。"),
        ("被害人John Smith报案，Smith称手机被盗。", "被害人J报案，J称手机被盗。"),
        ("被害人[贺岚]系艾滋病病毒携带者。", "被害人贺某×。"),
        ("被害人[贺岚]，女，怀有三个月身孕，长期服用抗抑郁药物。", "被害人贺某，女。"),
        ("其父左眼失明，无人照料。", "其父×，无人照料。"),
        ("[贺岚]就读于临溪县第二中学初三（2）班。", "贺某就读于×。"),
        (
            "上诉人（原审附带民事诉讼原告人）[贺岚]，女。",
            "上诉人（原审附带民事诉讼原告人）贺某，女。",
        ),
        ("申诉人（原审被害人）[温禾]，女。", "申诉人（原审被害人）温某，女。"),
        ("被告人[邵青]伙同[温禾]作案。", "被告人邵青伙同温某作案。"),
        ("案外人[温禾]、投资人[贺岚]到场。", "案外人温某、投资人贺某到场。"),
        ("因患有肺结核被取保候审。", "因×被取保候审。"),
        ("其父因肝癌去世。", "其父因×去世。"),
        ("住福建省厦门市思明区柳桥路8号。", "住福建省厦门市思明区。"),
        ("住阳光城市花园3栋502室，无业。", "无业。"),
        ("户籍所在地：临溪县青石村9号，务农。", "户籍所在地：临溪县，务农。"),
        ("借条载明“借款人[温禾]，手机13900000000”。", "借条载明“借款人温某”。"),
        ("电动车（备案号临溪000001）被盗。", "电动车被盗。"),
        ("在临溪县青石小学门口接女儿时被打。", "在×门口接女儿时被打。"),
        (
            "被害人[贺岚清]报案，[岚清买]了车，[岚清兄]不在。",
            "被害人贺某报案，贺某买了车，贺某不在。",
        ),
        ("证人[贺岚]称：“[贺总莫急哒]。”", "证人贺某称：“贺某莫急哒。”"),
        ("乘客[阿依古丽·买买提额部]擦伤。", "乘客阿某额部擦伤。"),
        ("撞倒常德顺，常德顺受伤，[德顺哥]不在。", "撞倒常某，常某受伤，常某不在。"),
        ("撬开3-201、4-1102两户的门。", "撬开×两户的门。"),
        ("证人[贺岚]、黄山、[温禾]到庭。", "证人贺某、黄某、温某到庭。"),
        ("证人尼苦[阿果]到庭。", "证人尼某到庭。"),
        ("被害人啜文英称，门被撬了。", "被害人啜某称，门被撬了。"),
        ("证人Trần Văn Đức到庭。", "证人T到庭。"),
        ("证人[贺明远]到庭，[明远伯]也签了字。", "证人贺某到庭，贺某也签了字。"),
        ("到[温禾]位于云水间的家中行窃。", "到温某位于×的家中行窃。"),
        ("住临溪县澜悦府3栋502室。判令腾退澜悦府的房屋。", "住临溪县。判令腾退×的房屋。"),
        ("快递寄往“东湖区白沙洲芙蓉里6-2-301”。", "快递寄往“东湖区×”。"),
        ("窃得手机一部（IMEI号：990000000000001）。", "窃得手机一部。"),
        ("扣押湘99-00001号收割机。", "扣押×号收割机。"),
        ("其Telegram账号@helan_00已注销。", "其Telegram账号@×已注销。"),
        ("其母因车祸致双腿残疾。", "其母×。"),
        ("证人[贺岚]，女。身份证号码：990101199003070018。电话：13900000000。", "证人贺某，女。"),
        ("证人[贺岚]，港澳通行证C00000001，其手机号是13900000000，无业。", "证人贺某，无业。"),
        ("证人[贺岚]，电话（手机）：13900000000。", "证人贺某，电话（手机）：×。"),
        (
            "青Z1A001号车失控，1A001先撞护栏，001号车司机受伤。",
            "×号车失控，×先撞护栏，×号车司机受伤。",
        ),
        ("青Z10001号车载货10001公斤，停在001号门面。", "×号车载货10001公斤，停在001号门面。"),
        ("与前方青Z12345号、12346号两车相撞。", "与前方×号、×号两车相撞。"),
        ("轿车与临溪0A001号电动车相撞。", "轿车与×号电动车相撞。"),
        ("盗走电动车（临溪000001）一辆。", "盗走电动车一辆。"),
        ("扣押青Z00001临号轿车、青临渔00001号渔船。", "扣押×号轿车、×号渔船。"),
        ("查获WJ青00001假牌和青海99-00001号收割机。", "查获×假牌和×号收割机。"),
        ("只记得车牌后三位是0A1，车架号后六位000001。", "只记得车牌后三位是×，车架号后六位×。"),
        ("试出密码0001后登录，IP为192.0.2.100。", "试出密码×后登录，IP为×。"),
        ("他的直播间号10000001被封。", "他的直播间号×被封。"),
        ("有个叫“山那边的云”的网友来借钱。", "有个叫“×”的网友来借钱。"),
        ("收款账户实名为[*岚清]。", "收款账户实名为*岚某。"),
        ("骗取[温禾8]000元。", "骗取温某8000元。"),
        ("事故致其左股骨骨折、糖尿病，住院十天。", "事故致其左股骨骨折、×，住院十天。"),
        ("其母摔伤，其父常年卧床，其妻脑梗。", "其母摔伤，其父×，其妻×。"),
        ("其父换过肾，其母耳朵有点背。", "其父×，其母×。"),
        ("其妻做化疗花了五万元。", "其妻×花了五万元。"),
    ],
)
def test_what_must_go_goes_and_a_second_pass_changes_nothing(marked, expected):
    assert draft(marked) == expected
    assert draft(expected) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "被告人[邵青]，男，1990年5月6日出生。2020年3月1日22时许，[邵青]作案。",
        "被告人[邵青]、[温禾]到案。[邵青趁]机逃走。",
        "审判长\n[贺岚]\n书记员\n[邹岚]",
        "速录员　[詹若水]",
        "窃得白色的手机、车内的现金，盗走黄金制的戒指。",
        "辩护人[温禾]。检察员[欧阳澄]出庭。\n审 判 长　[贺　岚]\n书记员[邹岚]\r\n",
        "（2021）内0199刑初7号，窃得13900001234元，在临溪县柳桥路8号门前被抓获。",
        "证人[李甲]称，念其系初犯。",
        "2018-01-24，原告提交以下四组证据。",
        "致其左眼失明，经鉴定为重伤二级，应赔偿残疾赔偿金。",
        "在临溪县第二中学门口窃得一部Apple手机。",
        "临溪顺发商贸有限公司，住所地临溪县柳桥路8号。",
        "临溪顺发商贸有限公司，住所地临溪县青石镇柳桥路8号望江大厦二层201至226室。",
        "辩护人[温禾]，临溪县法律援助中心律师。",
        "公诉机关：阿克塔县人民检察院。",
        "被告人[邵青松]在[抖音]上发帖，[邵持]刀离开，[他姐]劝阻。",
        "法院拍卖房产后还债。",
        "窃得摩托车一辆（品牌：[本菱]），借条写有“伍[万元正]”。",
        "另见（2012）[苏商]再提字第9号判决。",
        "被告人[邵青翻墙]入院，证人亦多次证实，被害人能清楚陈述。",
        "被告人谎称药酒可以治风湿、糖尿病。",
        "以上[既遂]财物已被[销赃]。",
        "许诺让其升入重点高中。",
        "窃得[温禾记]牌糕点，赔偿[伍万元]。",
        "尿检结果呈吗啡阳性。",
        "签订2019001号车辆买卖合同，购买B1001号车位。",
    ],
)
def test_everything_else_stays_exactly(marked):
    assert draft(marked) == marked.replace("[", "").replace("]", "")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "临溪县青禾食品有限公司（以下简称青禾公司）供货。青禾公司辩称，该公司在青禾路。",
            "临溪县某食品有限公司（以下简称某公司）供货。某公司辩称，该公司在青禾路。",
        ),
        (
            "临溪县青禾食品有限公司欠临溪远帆物流有限公司运费，远帆公司起诉青禾公司。",
            "临溪县某1食品有限公司欠临溪某2物流有限公司运费，某2公司起诉某1公司。",
        ),
        (
            "被告人[邵青]在晨光网吧附近的一家超市被抓获。",
            "被告人邵某在某网吧附近的一家超市被抓获。",
        ),
        (
            "辩护人[温禾]，明理律师事务所律师。保险公司已赔付。",
            "辩护人温禾，明理律师事务所律师。保险公司已赔付。",
        ),
    ],
)
def test_the_current_policy_masks_parties_and_trade_names_too(marked, expected):
    assert draft(marked, "current") == draft(expected, "current") == expected
    assert draft(marked, "2016") == marked.replace("[", "").replace("]", "")


def test_a_passage_that_opens_with_a_title_names_no_firm():
    assert (
        draft("被告人曾因琐事与人争吵，后和解。", "current") == "被告人曾因琐事与人争吵，后和解。"
    )


def test_two_companies_stay_apart_where_one_short_form_follows_another():
    text = "青禾食品有限公司（下称青禾公司）与远帆食品有限公司（下称远帆公司）签约。"
    expected = "某1食品有限公司（下称某1公司）与某2食品有限公司（下称某2公司）签约。"
    assert draft(text, "current") == expected


def test_a_party_whom_only_the_cause_of_action_points_out_goes():
    text = "申请人与被申请人（一审被告）啜远航买卖合同纠纷一案，远航未到庭。"
    assert draft(text, "current") == text.replace("啜远航", "远航").replace("远航", "啜某")


def test_a_columns_heading_says_what_its_cells_are_and_each_cell_is_masked_apart():
    rows = [
        ("序号 被害人 住址 电话 微信", "序号 被害人 住址 电话 微信"),
        ("1 贺岚 柳桥路8号 13900000000 500", "1 贺某 × × 500"),
        ("2 卓玛吉、战立 澜悦府3-1-502 1234567 12000", "2 卓某、战某 × × 12000"),
        ("3 青禾公司 临溪县云水间  90", "3 青禾公司 临溪县×  90"),
        (" 合计   12590", " 合计   12590"),
    ]
    table, expected = ("\n".join(each).replace(" ", "\t") for each in zip(*rows, strict=True))
    assert (
        draft(f"被告人邵青骗得：\n{table}\n战立报案。")
        == f"被告人邵青骗得：\n{expected}\n战某报案。"
    )
    assert draft(expected) == expected


def test_a_table_may_have_spaces_for_tabs():
    table = "序号 姓名 金额\n1 郗望 500\n2 战立 800\n审判员 詹若水"
    assert draft(table) == table.replace("郗望", "郗某").replace("战立", "战某")


def read_twice(marked, policy):
    """`[words|label]` is what the masking model found. The others took the first for a person."""
    document = labelled(marked, score=0.95)
    first = replace(document.entities[0], label="person", score=0.6)
    found = tuple(for_drafts_only(document.entities))
    return Case("", document.text, "ruling", (first,), found, rules=Rules(policy)).draft


@pytest.mark.parametrize(
    ("marked", "policy", "expected"),
    [
        ("[沐棠|trade_name]化纤有限公司供货。", "2016", "沐棠化纤有限公司供货。"),
        ("[沐棠|trade_name]化纤有限公司供货。", "current", "某化纤有限公司供货。"),
        ("[中垣|trade_name][宏基|trade_name]建设有限公司", "current", "某建设有限公司"),
        ("[贺岚|person]在[青禾|trade_name]上班，走青禾路。", "current", "贺某在某上班，走青禾路。"),
        ("[贺岚|person]称[案涉|trade_name]公司已注销。", "current", "贺某称案涉公司已注销。"),
        ("[贺岚|person]自幼[口齿不清|health_detail]。", "2016", "贺某×。"),
        ("[贺岚|person]回到[云栖雅筑|home_address]。", "2016", "贺某回到×。"),
        ("[贺岚|person]从临溪县[青石小学|pupil_school]转学。", "2016", "贺某从×转学。"),
        ("[温禾|person]与[郗岫|person]到场。", "2016", "温某与郗某到场。"),
        ("[贺岚|person]患肺结核，[做了穿刺|health_detail]。", "2016", "贺某×。"),
        ("[贺岚|person]称[屋顶漏雨|health_detail]。", "2016", "贺某称屋顶漏雨。"),
        ("殴打[贺岚|person]，致其[右耳失聪|health_detail]。", "2016", "殴打贺某，致其右耳失聪。"),
        ("[温禾|trade_name]电动车2辆被盗。", "2016", "温某电动车2辆被盗。"),
        ("[湘味缘|trade_name]米粉店已转让。", "2016", "湘味缘米粉店已转让。"),
        ("[贺岚|person]买了[云驰|trade_name]轿车。", "current", "贺某买了云驰轿车。"),
        (
            "[贺岚|person]诉[雪松|trade_name]物流有限公司，不同意[雪松|person]的意见。",
            "current",
            "贺某诉某物流有限公司，不同意某的意见。",
        ),
    ],
)
def test_the_masking_model_adds_to_the_wording_and_to_the_other_models(marked, policy, expected):
    assert read_twice(marked, policy) == expected


def test_the_court_its_people_and_the_lawyers_stay_when_every_party_goes():
    masked = draft(CIVIL, "current")
    assert [name for name in ("温禾", "青禾", "邵青", "贺明远") if name in masked] == []
    staying = ("临溪县人民法院", "（2022）青0199民初31号", "欧阳澄", "詹若水", "沈知秋", "苏小满")
    assert [words for words in staying if words not in masked] == []


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_wrapped_text_gives_the_same_draft_under_the_current_policy(style):
    text = CIVIL.replace("住临溪县。", "住临溪县柳桥路8号2单元501室，电话13900000000。")
    drafts = {"".join(draft(wrapped(text, w, **style), "current").split()) for w in range(20, 40)}
    assert drafts == {"".join(draft(text, "current").split())}


@pytest.mark.parametrize(("cause", "stays"), [("法定继承纠纷", False), ("民间借贷纠纷", True)])
def test_the_parties_to_a_family_case_go_under_either_policy(cause, stays):
    assert ("温禾" in draft(civil(cause)), "邵青" in draft(civil(cause))) == (stays, stays)


def test_the_clerks_lists_outrank_the_policy_in_any_spacing():
    marked = "被告人[邵　青]窃得[贺岚]的“雪绒花”，贺岚住临溪县柳桥路8号。"
    lists = ("邵青", "雪绒花"), ("贺岚", "柳桥路")
    assert draft(marked, "2016", *lists) == "被告人邵某窃得贺岚的“某”，贺岚住临溪县柳桥路。"
    assert "贺岚" not in draft(marked, "2016", (), ("岚",))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (civil("离婚纠纷"), "divorce"),
        (civil("变更抚养关系纠纷"), "custody"),
        (civil("民间借贷纠纷").replace("判决书", "调解书"), "mediation"),
        (tried("被告人邵青犯盗窃罪。", reasoning="被告人邵青犯罪时不满十八周岁。"), "minor"),
        (civil("民间借贷纠纷", "二人曾因离婚纠纷经调解未果。"), None),
        (civil("离婚后财产纠纷"), None),
        (THEFT, None),
    ],
)
def test_a_case_that_is_not_to_be_published_is_pointed_out(text, reason):
    bars = [bar.english for bar in bars_to_publication(case_of(text).judgment)]
    assert [reason in bar for bar in bars] == [True] * bool(reason)


def test_a_long_number_that_nothing_explains_is_a_doubt():
    case = case_of("纸条上写着K00000071，电话13900000000，订单号100000000001，共12000000元。")
    assert [case.text[a:b] for a, b in unexplained(case.judgment, case.changes)] == ["K00000071"]


@pytest.mark.parametrize(
    "region",
    [
        "西藏自治区临溪县",
        "广西壮族自治区临溪瑶族自治县",
        "新疆青溪尔市",
        "青川省临溪山保安族东乡族撒拉族自治县",
        "内蒙古自治区临溪左翼后旗",
        "青川地区临溪县",
    ],
)
def test_a_county_stays_in_any_kind_of_region(region):
    assert draft(f"住{region}青石乡柳桥村二组。") == f"住{region}。"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("住青川省，临溪县，青石镇，柳桥村二组，务农。", "住青川省，临溪县，务农。"),
        ("住临溪县柳桥路8号，在青石镇务工。", "住临溪县，在青石镇务工。"),
        ("二人合租于临溪县石门三坊48号6楼。", "二人合租于临溪县。"),
        ("住临溪县澜悦里14门305（下称澜悦里房屋）。", "住临溪县×（下称×房屋）。"),
        (
            "住临溪县澜悦府3栋1503。他敲开1503的门，拿走1503元。",
            "住临溪县。他敲开×的门，拿走1503元。",
        ),
        ("住临溪县柳桥路13号。5月13号，他爬入13号。", "住临溪县。5月13号，他爬入×。"),
        ("他来到临溪县青石镇柳桥村，闯入该村村民家中。", "他来到临溪县×，闯入该村村民家中。"),
        (
            "临溪县青石镇柳桥村村民委员会证明，他系该村村民。",
            "临溪县×村民委员会证明，他系该村村民。",
        ),
        ("他出院后在临溪县青石镇柳桥村老家休养。", "他出院后在临溪县×老家休养。"),
        ("长子虽近在邻村，却不探望。", "长子虽近在邻村，却不探望。"),
        ("他从老家搬到临溪县柳桥路8号。", "他从老家搬到临溪县。"),
        ("他拨打0999-1234567转806未果。", "他拨打×未果。"),
    ],
)
def test_a_home_goes_in_all_its_pieces_and_wherever_it_recurs(text, expected):
    assert draft(text) == expected


def test_the_parties_to_an_excerpt_of_a_family_case_go():
    assert draft("原告[温禾]请求按遗嘱分割房产。") == "原告温某请求按遗嘱分割房产。"
    assert draft("原告[温禾]请求返还借款。") == "原告温禾请求返还借款。"


def test_a_masked_name_that_stays_as_a_word_is_pointed_out():
    case = case_of("被害人[方向]报案。被告人[邵青]踢了方向两脚。")
    assert [case.text[a:b] for a, b in suspected(case.to_mask, case.changes)] == ["方向"]


def test_what_the_masking_model_only_suspects_is_pointed_out():
    text = "被告人邵青夜里总是冒虚汗。"
    found = labelled(text.replace("总是冒虚汗", "[总是冒虚汗|health_detail]"), score=0.45).entities
    case = Case("", text, "ruling", bystanders=found)
    assert case.draft == text
    assert "总是冒虚汗" in Draft([case]).cautions()[0].english


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("被告人[荀涛]、[荀涛林]在东关行窃。", ["荀涛", "荀涛林"]),
        ("被告人[祁东]、[祁东升]系兄弟。", ["祁东", "祁东升"]),
        ("[啜小东]的车由[啜小东望风]，停在路边。", ["啜小东"]),
    ],
)
def test_a_name_that_holds_another_is_a_person_unless_the_rest_is_a_word(marked, names):
    assert [person.name for person in case_of(marked).judgment.people] == names
