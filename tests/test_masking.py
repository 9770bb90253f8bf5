"""The masked draft, from given entities."""

import pytest

from legal_ner_core.casework.masking import changes_for, masked
from tests.fiction import labelled


def draft(marked):
    """`[name]` is a person whom the model found."""
    document = labelled(marked.replace("]", "|person]"), score=0.99)
    return masked(document.text, changes_for(document.text, document.entities))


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
        ("身份证号码990101199003151230。", "身份证号码。"),
        ("公民身份号码99010119900315123x。", "公民身份号码。"),
        ("电话199 0000 1234，邮箱he.lan@example.com。", "电话，邮箱。"),
        ("转入卡号6200 0000 0000 0001 234内。", "转入卡号内。"),
        ("驾驶青Z·12345号轿车。", "驾驶号轿车。"),
        ("因患有肺结核被取保候审。", "因患有被取保候审。"),
    ],
)
def test_what_must_go_goes_and_a_second_pass_changes_nothing(marked, expected):
    assert draft(marked) == expected
    assert draft(expected) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "被告人[邵青]，男，1990年5月6日出生。2020年3月1日22时许，[邵青]作案。",
        "辩护人[温禾]。检察员[欧阳澄]出庭。\n审 判 长　[贺　岚]\n书记员[邹岚]\r\n",
        "（2021）内0199刑初7号，窃得13900001234元，在临溪县柳桥路8号被抓获。",
        "临溪顺发商贸有限公司，住所地临溪县柳桥路8号。",
    ],
)
def test_everything_else_stays_exactly(marked):
    assert draft(marked) == marked.replace("[", "").replace("]", "")
