"""The masked draft, with the bundled models."""

from dataclasses import replace

import pytest

from legal_ner_core.domains import MASKING
from legal_ner_core.judgment.fields import record_of
from legal_ner_core.masking.policies import Rules
from legal_ner_core.models.storage.sources import kinds_of_documents
from legal_ner_core.reader import Reader
from legal_ner_core.review.case import Case
from legal_ner_core.review.saved import Review
from tests.judgments import CIVIL, THEFT


@pytest.fixture(scope="module", params=["casener-shared", "casener-fast"])
def reader(request, bundled):
    return Reader(lambda domain: bundled(request.param, domain), drafts=True)


def case_of(reader, text, policy="2016"):
    return Case("", text, *reader.find([text])[0], rules=Rules(policy))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "被告人邵青，住临溪县柳桥路8号。被害人贺岚、证人贺明远、鉴定人欧阳澄。贺岚称手机被盗。",
            "被告人邵青，住临溪县。被害人贺某1、证人贺某2、鉴定人欧阳某。贺某1称手机被盗。",
        ),
        ("被害人贺岚清陈述，岚清当晚在家。", "被害人贺某陈述，贺某当晚在家。"),
        ("上诉人（原审附带民事诉讼原告人）贺岚", "上诉人（原审附带民事诉讼原告人）贺某"),
        ("车主：贺岚；儿子贺小宝；店员小芳看见。", "车主：贺某1；儿子贺某2；店员小某看见。"),
        ("翻窗进入临溪县柳桥路8号2单元501室。", "翻窗进入临溪县×。"),
        ("住湖南省宁乡市某镇柳桥村。", "住湖南省宁乡市。"),
        ("被害人John Smith报案，Smith称手机被盗。", "被害人J报案，J称手机被盗。"),
        ("被害人贺岚怀有三个月身孕，被打致左臂骨折。", "被害人贺某×，被打致左臂骨折。"),
        ("贺岚系临溪县第二中学初三（2）班学生。", "贺某系×学生。"),
        (
            "贺岚，住临溪县柳桥路8号，公民身份号码为990101199003070018，电话13900000000。",
            "贺某，住临溪县。",
        ),
        ("速录员　詹若水\n证人李甲称，念其系初犯。", "速录员　詹若水\n证人李甲称，念其系初犯。"),
        (
            "被告：临溪县沐棠化纤贸易有限公司，住所地临溪县柳桥路8号。",
            "被告：临溪县沐棠化纤贸易有限公司，住所地临溪县柳桥路8号。",
        ),
    ],
)
def test_a_draft_is_right_and_a_second_pass_changes_nothing(reader, text, expected):
    assert case_of(reader, text).draft == expected
    assert case_of(reader, expected).draft == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("被告人邵青把货款投给了望江置业，此后去了蓝鲸电子上班。", ["望江", "蓝鲸"]),
        ("辩护人提出，被告人邵青的母亲患有渐冻症，父亲常年咳喘。", ["渐冻", "咳喘"]),
        ("被告人邵青躲在云栖雅筑3栋1702，次日被抓获。", ["云栖", "1702"]),
        ("婚生女贺朵从青石小学转学。", ["青石"]),
    ],
)
def test_the_model_finds_what_no_wording_points_out(reader, text, words):
    draft = case_of(reader, text, "current").draft
    assert [each for each in words if each in draft] == []


@pytest.mark.parametrize("text", [THEFT, CIVIL], ids=["theft", "civil"])
def test_the_masking_model_changes_no_record_and_is_saved_with_the_review(reader, text):
    case, plain = case_of(reader, text), case_of(replace(reader, drafts=False), text)
    assert len(case.bystanders) > len(plain.bystanders)
    assert record_of(case.judgment, "en") == record_of(plain.judgment, "en")
    (opened,) = Review.parse(Review(cases=[case]).content().decode(), "review.json").cases
    assert opened.draft == case.draft


def test_masking_is_not_offered_as_a_kind_of_document():
    assert "theft" in kinds_of_documents()
    assert MASKING not in kinds_of_documents()
