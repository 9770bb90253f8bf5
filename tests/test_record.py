"""The record of a document, without a model."""

import pytest

from legal_ner_core.judgment.boundaries import judgments_in
from legal_ner_core.judgment.kinds import domain_for
from legal_ner_core.judgment.pipeline import judgment_of
from legal_ner_core.text.reading import Reading
from tests.fiction import labelled
from tests.judgments import APPEAL, CIVIL, EVERY, THEFT, record, tried

NINE_MONTHS_APART = (
    "被告人邵青犯盗窃罪，判处有期徒刑八个月。（刑期自2020年3月5日起至2020年12月4日止。）"
)
TWELVE_AND_EIGHT = "被告人邵青犯盗窃罪，判处有期徒刑一年；犯诈骗罪，判处有期徒刑八个月"


def some(held, *keys):
    return [held[key] for key in keys]


def test_a_criminal_judgment_gives_its_whole_record():
    found = record(THEFT)
    assert some(found, "court", "case_number", "kind", "branch", "instance", "cause", "date") == [
        *("青川省临溪县人民法院", "（2020）青0199刑初7号", "刑事判决书"),
        *("criminal", "first", "盗窃罪", "2020-05-28"),
    ]
    assert some(found, "judges", "clerks", "prosecutors", "laws", "doubts") == [
        *(["沈知秋", "陆云", "顾长安"], ["苏小满"], ["邹明远"], ["中华人民共和国刑法"], [])
    ]
    assert found["criminal_law_articles"] == ["264", "23", "27", "65", "72"]
    assert [list(party.values()) for party in found["parties"]] == [
        ["临溪县人民检察院", "公诉机关", []],
        ["邵青", "被告人", ["欧阳澄"]],
        ["温禾", "被告人", []],
    ]
    assert found["defendants"][0] == {
        **{"name": "邵青", "sex": "male", "birth_date": "1990-03-05", "ethnicity": "汉族"},
        **{"schooling": "初中", "occupation": "农民", "prior_convictions": ["盗窃罪"]},
        **{"detained": ["2020-03-05"], "arrested": ["2020-03-19"], "bailed": []},
        **{"under_house_arrest": [], "charges": ["盗窃罪"], "penalty": "imprisonment"},
        **{"months": "8", "probation_months": None, "fine": "3000", "upheld": False},
        "circumstances": ["累犯", "未遂"],
    }
    assert some(
        found["defendants"][1], "penalty", "probation_months", "bailed", "circumstances"
    ) == [*("detention", "6", ["2020-03-06"], ["认罪认罚", "从犯", "退赃退赔"])]


def test_a_judgment_is_cut_into_its_sections():
    sections = judgment_of(THEFT).sections
    assert [(s.kind, THEFT[slice(*s.span)].strip()[:5]) for s in sections] == [
        *(("heading", "青川省临溪"), ("parties", "公诉机关临"), ("procedure", "临溪县人民")),
        *(("findings", "经审理查明"), ("evidence", "上述事实，"), ("reasoning", "本院认为，")),
        *(("verdict", "一、被告人"), ("signatures", "审　判　长")),
    ]


def test_a_dismissed_appeal_has_the_sentence_below():
    found = record(APPEAL)
    assert some(found, "court", "case_number", "instance", "criminal_law_articles", "clerks") == [
        *("青川省临溪市中级人民法院", "（2021）青01刑终15号", "second", [], ["苏小满"])
    ]
    assert found["parties"][1] == {
        **{"name": "邵青", "role": "上诉人（原审被告人）", "counsel": ["欧阳澄", "贺明远"]}
    }
    assert some(found["defendants"][0], "charges", "months", "fine", "upheld", "circumstances") == [
        *(["诈骗罪"], "36", "10000", True, ["坦白"])
    ]


def test_a_civil_judgment_has_its_parties_and_what_it_orders_paid():
    found = record(CIVIL, "food")
    assert some(found, "branch", "cause", "orders", "defendants") == [
        "civil",
        "买卖合同纠纷",
        ["3960"],
        [],
    ]
    assert [list(party.values()) for party in found["parties"]] == [
        ["温禾", "原告", ["欧阳澄"]],
        ["青禾（临溪）食品有限公司", "被告", ["詹若水"]],
        ["贺明远", "被告", ["詹若水"]],
    ]
    assert some(found["dispute"], "price", "claimed", "awarded") == [
        "3960",
        ["3960", "39600", "500"],
        ["3960"],
    ]


@pytest.mark.parametrize("text", EVERY.values(), ids=EVERY)
@pytest.mark.parametrize(
    "copied",
    [
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\n\r\n　　"),
        lambda text: text.replace("：", ":").replace("，", ","),
        lambda text: f"被告人温禾、贺岚等案件一审判决书\n发布日期：2023-01-02\n{text}",
        lambda text: f"{text}附：《中华人民共和国刑法》第二十条　正当防卫不负刑事责任。",
        lambda text: text.replace("号\n", "号\n当事人\n", 1).replace("\n审", "\n落款\n审", 1),
        lambda text: text.replace("\n临溪县人民", "\n审理经过\n临溪县人民").replace(
            "\n原告温", "\n审理经过 原告温"
        ),
        lambda text: text.replace("\n本院认为", "\n本院认为\n本院认为").replace(
            "如下：\n", "如下：\n裁判结果\n"
        ),
    ],
)
def test_the_way_that_a_document_was_copied_changes_nothing(text, copied):
    assert record(copied(text)) == record(text)


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        (
            "被告人邵青犯盗窃罪，判处有期徒刑一年零六个月，缓刑二年，并处罚金0.5万元。",
            [["盗窃罪"], "imprisonment", "18", "24", "5000"],
        ),
        (
            "被告人邵青犯盗窃罪，判处有期徒刑一年，并处罚金二千元；犯诈骗罪，判处有期徒刑八个月，"
            "并处罚金一千元；决定执行有期徒刑一年四个月，并处罚金三千元。",
            [["盗窃罪", "诈骗罪"], "imprisonment", "16", None, "3000"],
        ),
        (
            "被告人邵青犯盗窃罪，判处有期徒刑一年；与前罪抢夺罪判处的有期徒刑二年并罚，决定执行有期徒刑二年六个月。",
            [["盗窃罪"], "imprisonment", "30", None, None],
        ),
        (
            "一、撤销原判对被告人邵青犯抢夺罪判处有期徒刑二年，缓刑三年的缓刑部分；"
            "二、被告人邵青犯盗窃罪，判处有期徒刑一年，数罪并罚，决定执行有期徒刑二年六个月。",
            [["盗窃罪"], "imprisonment", "30", None, None],
        ),
        (
            "被告人邵青犯掩饰、隐瞒犯罪所得罪，单处罚金三千元。",
            [["掩饰、隐瞒犯罪所得罪"], "fine_only", None, None, "3000"],
        ),
        (
            "一、撤销原判，即被告人邵青犯盗窃罪，判处有期徒刑二年；二、上诉人邵青犯盗窃罪，判处有期徒刑一年。",
            [["盗窃罪"], "imprisonment", "12", None, None],
        ),
        (
            "被告人邵青犯危险驾驶罪，判处拘役一个月十五天，并处罚金人民币2,000元（已缴纳500元）。",
            [["危险驾驶罪"], "detention", "1.50", None, "2000"],
        ),
        (
            "被告人邵青犯故意杀人罪，判处死刑，缓期二年执行，剥夺政治权利终身。",
            [["故意杀人罪"], "death_reprieved", None, None, None],
        ),
        (
            "被告人邵青犯贩卖、运输毒品罪，判处无期徒刑。",
            [["贩卖、运输毒品罪"], "life", None, None, None],
        ),
        ("被告人邵青犯故意伤害罪，免予刑事处罚。", [["故意伤害罪"], "exempt", None, None, None]),
        (
            "被告人邵青犯拒不执行判决、裁定罪，判处拘役四个月，缓刑考验期为八个月，并处罚金一万五。",
            [["拒不执行判决、裁定罪"], "detention", "4", "8", "15000"],
        ),
        ("被告人邵青无罪。", [[], "acquitted", None, None, None]),
    ],
)
@pytest.mark.parametrize("in_context", [tried, str])
def test_a_verdict_gives_the_sentence_to_be_served(verdict, expected, in_context):
    found = record(in_context(verdict))
    (defendant,) = found["defendants"]
    assert some(defendant, "charges", "penalty", "months", "probation_months", "fine") == expected
    assert (defendant["name"], found["doubts"]) == ("邵青", [])


def test_a_prior_conviction_and_a_proposal_are_not_the_sentence():
    entry = "被告人曾青，男。曾因犯盗窃罪被判处拘役三个月，又因赌博被行政拘留十日。"
    (defendant,) = record(tried("被告人曾青犯抢夺罪，判处管制一年。", entry))["defendants"]
    assert some(defendant, "prior_convictions", "detained", "penalty", "months") == [
        *(["盗窃罪"], [], "surveillance", "12")
    ]


def test_defendants_whose_names_begin_alike_or_who_share_an_order_stay_apart():
    entries = "被告人邵某，男。\n被告人邵某甲，男。\n被告人青禾，女。"
    verdict = (
        "一、被告人邵某甲、青禾犯赌博罪，各判处拘役三个月；二、被告人邵某犯赌博罪，判处管制一年。"
    )
    found = record(tried(verdict, entries))["defendants"]
    assert [some(d, "name", "months") for d in found] == [
        ["邵某", "12"],
        ["邵某甲", "3"],
        ["青禾", "3"],
    ]


@pytest.mark.parametrize(
    ("reasoning", "found"),
    [
        ("辩护人提出系自首，不予采纳。", []),
        ("邵青不构成累犯。", []),
        ("起诉书认定邵青系累犯有误，其犯前罪时不满十八周岁。被害人系未成年人。", []),
        ("辩护人关于邵青系从犯、有立功表现的意见，经查不能成立。", []),
        ("邵青未取得谅解，应当赔偿被害人的损失。", []),
        ("辩护人提出邵青系自首的意见，经查属实，予以采纳。", ["自首"]),
        ("邵青自动投案，如实供述罪行，系自首。", ["自首"]),
        ("邵青虽不构成自首，但到案后如实供述，可以从轻处罚。", ["坦白"]),
        (
            "邵青犯罪时未满十八周岁，已赔偿损失并取得谅解，可以从轻处罚。",
            ["退赃退赔", "谅解", "未成年"],
        ),
        ("依照《关于处理自首和立功具体应用法律若干问题的解释》，邵青有立功表现。", ["立功"]),
    ],
)
def test_only_what_the_court_found_is_a_circumstance(reasoning, found):
    text = tried("被告人邵青犯盗窃罪，判处拘役三个月。", reasoning=reasoning)
    assert record(text)["defendants"][0]["circumstances"] == found


@pytest.mark.parametrize(
    ("parts", "doubt", "passages"),
    [
        (
            {"verdict": "被告人邵清犯盗窃罪，判处拘役三个月。"},
            "names 邵清, who is no party",
            ["邵清", "邵青"],
        ),
        (
            {"verdict": NINE_MONTHS_APART},
            "8 months, but its dates span 9",
            ["八个月", "2020年3月5日起至2020年12月4日"],
        ),
        *(
            (
                {"verdict": f"{TWELVE_AND_EIGHT}，决定执行有期徒刑{term}。"},
                "outside article 69, which gives 12 to 20",
                [term, "一年；犯诈骗罪，判处有期徒刑八个月"],
            )
            for term in ("一年十个月", "十个月")
        ),
        (
            {"verdict": "被告人邵青犯盗窃罪，判处有期徒刑二年，缓刑一年。"},
            "article 73",
            ["一年", "二年"],
        ),
        (
            {"verdict": "被告人邵青犯盗窃罪，判处拘役四个月，缓刑二年。"},
            "article 73",
            ["二年", "四个月"],
        ),
        (
            {"verdict": "被告人邵青犯盗窃罪，判处有期徒刑四年，缓刑五年。"},
            "article 72",
            ["五年", "四年"],
        ),
        (
            {
                "verdict": "被告人邵青犯盗窃罪，判处有期徒刑一年，缓刑二年。",
                "reasoning": "邵青系累犯。",
            },
            "article 74",
            ["二年", "累犯"],
        ),
    ],
)
def test_a_slip_in_a_draft_is_shown_with_both_passages(parts, doubt, passages):
    text = tried(**parts)
    (found,) = judgment_of(text).doubts
    assert doubt in found.said()
    assert [text[start:end] for start, end in found.spans] == passages


@pytest.mark.parametrize(
    ("verdict", "doubt"),
    [
        ("被告人邵青犯盗窃罪，判处拘役六个月。（刑期：2022年4月12日至同年11月11日。）", "span 7"),
        (
            "被告人邵青犯盗窃罪，判处拘役六个月。（自2022年4月12日起至2022年2月11日止。）",
            "ends before",
        ),
        (
            "被告人邵青犯盗窃罪，判处管制一年，与前罪所判管制一年并罚，决定执行管制三年。",
            "12 to 24",
        ),
        (f"{TWELVE_AND_EIGHT}，总和刑期有期徒刑一年八个月，决定执行有期徒刑二年。", "12 to 20"),
        (f"{TWELVE_AND_EIGHT}。", "no combined one"),
        ("被告人邵青犯盗窃罪，判处拘役六个月，并处罚金若干元。", "could not be read"),
    ],
)
def test_other_slips_and_gaps_are_doubted(verdict, doubt):
    (found,) = record(tried(verdict))["doubts"]
    assert doubt in found


def test_a_name_misspelt_in_a_later_order_is_quoted_beside_the_right_one():
    verdict = "被告人邵青松犯盗窃罪，判处拘役六个月。责令被告人邵清松退赔。"
    assert record(tried(verdict, "被告人邵青松，男。"))["doubts"] == [
        "The verdict names 邵清松, who is no party. “责令被告人邵清松退赔” “被告人邵青松”"
    ]


def test_terms_and_circumstances_given_in_turn_go_to_each_defendant_in_turn():
    verdict = (
        "被告人邵青、温禾犯赌博罪，分别判处有期徒刑二年、一年三个月，并分别处罚金四万元、二万元。"
    )
    text = tried(
        verdict, "被告人邵青，男。\n被告人温禾，女。", "被告人温禾、邵青分别系从犯、累犯。"
    )
    assert [some(d, "months", "fine", "circumstances") for d in record(text)["defendants"]] == [
        ["24", "40000", ["累犯"]],
        ["15", "20000", ["从犯"]],
    ]


def test_the_sentence_of_someone_who_is_no_party_on_appeal_is_not_the_appellants():
    text = APPEAL.replace("一万元。\n邵青上诉", "一万元；被告人何明远无罪。\n邵青上诉")
    assert record(text) == record(APPEAL)


def test_a_place_whose_name_holds_a_verb_is_still_a_party():
    assert (
        record(THEFT.replace("公诉机关临溪", "公诉机关青至"))["parties"][0]["name"]
        == "青至县人民检察院"
    )


def test_a_circumstance_goes_to_those_whom_its_clause_is_about():
    entries = "被告人邵青，男。\n被告人温禾，女。\n被告人贺立功，男。"
    reasoning = "邵青系主犯，其他被告人系从犯。邵青、温禾自动投案，其二人均系自首。贺立功系累犯。"
    found = record(tried("三被告人犯赌博罪，各判处拘役三个月。", entries, reasoning))["defendants"]
    assert [each["circumstances"] for each in found] == [
        ["自首"],
        ["自首", "从犯"],
        ["累犯", "从犯"],
    ]


def test_a_fine_stands_where_only_the_term_is_changed():
    changed = (
        "一、维持原判的定罪及罚金部分；二、撤销原判的主刑部分；三、判处上诉人邵青有期徒刑二年。"
    )
    (found,) = record(APPEAL.replace("驳回上诉，维持原判。", changed))["defendants"]
    assert some(found, "charges", "months", "fine", "upheld") == [["诈骗罪"], "24", "10000", False]


@pytest.mark.parametrize(
    ("order", "sums"),
    [
        ("被告赔偿损失8642元，扣除已垫付的2000元，尚应支付6642元。", ["6642"]),
        ("被告赔偿损失50000元的70%，即35000元。", ["35000"]),
        ("一、被告支付300元；二、被告赔偿200元；上述两项共计500元，十日内付清。", ["500"]),
        ("被告支付医疗费300元、误工费200元，合计500元。", ["500"]),
        ("一、撤销原判第一项，即被告支付900元；二、变更第二项为：被告支付700元。", ["700"]),
    ],
)
def test_a_civil_order_is_the_sum_to_be_paid(order, sums):
    assert record(f"{CIVIL.partition('一、被告')[0]}{order}")["orders"] == sums


def test_time_at_liberty_explains_a_later_last_day():
    entry = (
        "被告人邵青，男。因本案于2020年3月5日被刑事拘留，同月20日被取保候审，同年4月20日被逮捕。"
    )
    verdict = NINE_MONTHS_APART
    assert record(tried(verdict, entry))["doubts"] == []


def test_a_text_that_is_cut_short_says_so():
    assert record(THEFT[: THEFT.index("本院认为")])["doubts"] == [
        "No verdict was found. The text may be cut short."
    ]


def test_a_paragraph_has_no_court_or_number_that_it_only_cites():
    found = record("临溪县人民法院作出（2021）内0199刑初7号刑事判决书，审判员温禾到场。")
    assert some(found, "court", "case_number", "kind", "date", "judges") == [None] * 4 + [[]]


@pytest.mark.parametrize(
    ("ruling", "terms"),
    [
        (
            "罪犯[邵青|person]原判有期徒刑六年，2019年减刑七个月。监狱建议减刑八个月，本院裁定减刑六个月。",
            ["imprisonment", "72", ["7"], "8", "6", None],
        ),
        (
            "罪犯[邵青|person]原判有期徒刑六年。监狱建议减刑八个月，检察机关同意减刑八个月。"
            "本院认为，可减刑八个月的建议不妥。裁定如下：减去有期徒刑六个月，剥夺政治权利减为二年。",
            ["imprisonment", "72", [], "8", "6", None],
        ),
        (
            "罪犯[邵青|person]原判无期徒刑。裁定如下：减为有期徒刑二十二年。",
            ["life", None, [], None, None, "有期徒刑二十二年"],
        ),
    ],
)
def test_a_commutation_is_summed_up_in_months(ruling, terms):
    document = labelled(ruling, score=0.9)
    found = record(document.text, entities=document.entities)
    assert (list(found["commutation"].values()), found["parties"][0]["name"]) == (terms, "邵青")


def test_a_food_dispute_is_summed_up_in_yuan():
    marked = (
        "原告[温禾|person]购[茶叶|food]支付86元，请求赔偿1000元，本院判令退还86元，驳回其余请求。"
    )
    document = labelled(marked, score=0.9)
    found = record(document.text, domain_for(document.text), document.entities)
    assert found["parties"] == [{"name": "温禾", "role": "原告", "counsel": []}]
    assert list(found["dispute"].values()) == ["茶叶", "86", ["1000"], ["86"]]


@pytest.mark.parametrize(
    ("facts", "reading", "is_doubted"),
    [
        (
            "呼气检测结果为142mg/100ml，血液中乙醇含量为126.5毫克/100毫升，超过80mg/100ml的标准。",
            "126.50",
            False,
        ),
        ("经呼气式酒精测试，其血液酒精含量为142mg/100ml。", None, False),
        ("经鉴定，其血样中乙醇含量为1.26mg/ml。", "126", False),
        ("经鉴定，其血液中乙醇的质量浓度为1.26g/L。", "126", False),
        (
            "邵青曾因酒驾（血液酒精含量52mg/100ml）被罚。此次血液中乙醇含量为97mg/100ml。",
            "97",
            False,
        ),
        ("经鉴定，血液中乙醇含量为164mg/100ml，其血液酒精含量未满180mg/100ml。", "164", False),
        (
            "被告人邵青于2020年7月9日在歌厅饮酒后，驾车上路，血液中乙醇含量为97mg/100ml。",
            "97",
            False,
        ),
        ("血液中乙醇含量为126mg/100ml。经重新鉴定，血液中乙醇含量为119mg/100ml。", "126", True),
    ],
)
def test_blood_alcohol_is_the_blood_tests(facts, reading, is_doubted):
    found = record(facts)
    assert (found["blood_alcohol"], bool(found["doubts"])) == (reading, is_doubted)


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        (THEFT, "theft"),
        (APPEAL.replace("无业。", "无业。曾因犯盗窃罪被判处拘役三个月。"), "ruling"),
        (CIVIL, "food"),
        (CIVIL.replace("食品安全", "").replace("购买茶叶", "车辆被盗"), "ruling"),
        ("邵青窃得手机一部。", "theft"),
        ("罪犯邵青因犯盗窃罪被判处有期徒刑六年，监狱建议减刑。", "ruling"),
    ],
)
def test_a_documents_kind_is_told_by_this_case_and_not_by_a_word(text, domain):
    assert domain_for(text) == domain


@pytest.mark.parametrize("end", ["\n", " ", "\r"])
def test_each_of_several_judgments_is_found_whole(end):
    texts = [
        text.replace("\n", end) for text in (THEFT, CIVIL, APPEAL, tried("被告人邵青无罪。"), THEFT)
    ]
    whole = "".join(texts)
    assert [record(whole[a:b]) for a, b in judgments_in(Reading(whole))] == list(map(record, texts))


def test_a_text_of_two_judgments_has_the_first_ones_record_and_a_doubt():
    found = record(APPEAL + THEFT)
    assert "holds 2 judgments" in found["doubts"][0]
    assert found | {"doubts": []} == record(APPEAL)


def test_a_heading_that_is_repeated_or_cited_opens_no_second_judgment():
    heading = "".join(THEFT.splitlines(keepends=True)[:3])
    cited = THEFT.replace(
        "上述事实", "临溪县人民法院刑事判决书（2016）青0199刑初2号证实其前科。\n上述事实"
    )
    assert len(judgments_in(Reading(heading + cited))) == 1


@pytest.mark.parametrize(
    ("orders", "months", "probation", "fine"),
    [
        (
            "一、维持原判的定罪及主刑部分；二、撤销附加刑部分；三、对邵青并处罚金五千元。",
            "36",
            None,
            "5000",
        ),
        (
            "一、维持原判的主刑，即被告人邵青犯诈骗罪，判处有期徒刑三年；二、对邵青并处罚金五千元。",
            *("36", None, "5000"),
        ),
        (
            "一、维持原判对邵青的定罪和主刑；二、将“并处罚金一万元”变更为“并处罚金五千元”。",
            *("36", None, "5000"),
        ),
        ("一、维持原判对邵青的定罪量刑；二、对上诉人邵青宣告缓刑四年。", "36", "48", "10000"),
        (
            "一、维持原判，即邵青犯诈骗罪，判处有期徒刑三年，并处罚金一万元；二、宣告缓刑四年。",
            *("36", "48", "10000"),
        ),
    ],
)
def test_an_appeal_may_change_only_the_fine_or_add_a_probation(orders, months, probation, fine):
    (found,) = record(APPEAL.replace("驳回上诉，维持原判。", orders))["defendants"]
    assert some(found, "charges", "penalty", "months", "probation_months", "fine") == [
        *(["诈骗罪"], "imprisonment", months, probation, fine)
    ]


def appealed(below, orders="驳回上诉，维持原判。"):
    """An appeal that goes from its parties straight to the judgment below."""
    return (
        "临溪市中级人民法院\n刑事判决书\n（2021）青01刑终15号\n上诉人（原审被告人）邵青，男。\n"
        f"{below}邵青提出上诉。\n本院认为，原判事实清楚。判决如下：\n{orders}"
    )


@pytest.mark.parametrize(
    "opening",
    [
        "临溪县人民法院认定，邵青窃得手机，遂判决：",
        "临溪县人民法院作出（2020）青0199刑初9号刑事判决：一、",
        "临溪县人民法院（2020）青0199刑初9号刑事判决认定，",
        "原审判决认定，",
    ],
)
def test_the_judgment_below_is_no_part_of_a_partys_entry(opening):
    found = record(appealed(f"{opening}被告人邵青犯盗窃罪，判处有期徒刑一年。"))
    assert [some(each, "months", "upheld") for each in found["defendants"]] == [["12", True]]


def test_a_charge_may_stand_before_the_word_for_a_new_sentence():
    orders = "撤销原判的量刑部分，以盗窃罪改判上诉人邵青拘役二个月。"
    (found,) = record(appealed("原判认定，邵青窃得手机。", orders))["defendants"]
    assert some(found, "charges", "months") == [["盗窃罪"], "2"]


def test_a_retrial_upholds_the_last_sentence_of_several_instances():
    below = (
        "临溪县人民法院作出（2018）青0199刑初9号刑事判决，认定邵青犯盗窃罪，判处有期徒刑二年。"
        "邵青上诉后，本院作出（2018）青01刑终7号刑事判决，改判有期徒刑一年。"
    )
    assert record(appealed(below, "驳回申诉，维持二审判决。"))["defendants"][0]["months"] == "12"


def test_a_quashed_charge_leaves_the_sentence_of_the_other_and_a_doubt():
    below = f"原判认定，{TWELVE_AND_EIGHT}；决定执行有期徒刑一年四个月。"
    orders = "一、维持原判对邵青犯盗窃罪的定罪量刑；二、撤销原判对邵青犯诈骗罪的定罪量刑。"
    judgment = judgment_of(appealed(below, orders))
    assert judgment.defendants[0].months.value == 12
    assert [doubt.reason for doubt in judgment.doubts] == ["altered"]


@pytest.mark.parametrize(
    ("order", "doubts"), [("撤销原判的缓刑部分", ["altered"]), ("撤销原判的追缴部分", [])]
)
def test_a_sentence_that_is_taken_from_below_is_doubted_if_the_verdict_alters_it(order, doubts):
    below = "原判认定，被告人邵青犯盗窃罪，判处有期徒刑一年，缓刑二年。"
    judgment = judgment_of(appealed(below, f"一、维持原判的定罪部分；二、{order}。"))
    assert [doubt.reason for doubt in judgment.doubts] == doubts


@pytest.mark.parametrize("both", ["被告单位及被告人均", "被告单位与邵青均", "该单位及邵青均"])
def test_a_company_has_the_circumstances_that_are_found_of_it_without_its_name(both):
    entries = "被告单位青禾食品有限公司，住所地临溪县。\n被告人邵青，男。"
    verdict = (
        "被告单位青禾食品有限公司犯行贿罪，判处罚金十万元；被告人邵青犯行贿罪，判处拘役六个月。"
    )
    found = record(tried(verdict, entries, f"邵青系主管人员。{both}系自首。"))
    assert [each["circumstances"] for each in found["defendants"]] == [["自首"], ["自首"]]
