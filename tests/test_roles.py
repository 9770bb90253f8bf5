from itertools import combinations
from random import Random

import pytest

from legal_ner_core import Entity
from legal_ner_core.document import holds, without_overlaps
from legal_ner_core.judgment.roles import set_apart
from tests.fiction import labelled


@pytest.mark.parametrize(
    ("marked", "others"),
    [
        ("审 判 员　[欧阳澄|suspect]\n書記員：[温禾|victim]", ["欧阳澄", "温禾"]),
        ("证人[贺明远|victim]、[温禾|victim]、被害人[贺岚|victim]的陈述", ["贺明远", "温禾"]),
        ("被告人[邵青|suspect]及其辩护人[温禾|suspect]", ["温禾"]),
        ("证人温禾、失主[贺岚|victim]称，证人看见[邵青|suspect]", []),
        ("证人温禾、被告人邵、[贺岚|suspect]窃得证人[手机|stolen_item]", []),
        ("有证人温禾证言、[邵青|suspect]的供述，证人证言、[贺岚|victim]的陈述", []),
    ],
)
def test_a_title_outweighs_the_models_role(marked, others):
    document = labelled(marked)
    standing, apart = set_apart(document.text, document.entities)
    assert [(e.text, e.label) for e in apart] == [(name, "person") for name in others]
    assert standing == tuple(e for e in document.entities if e.text not in others)


@pytest.mark.parametrize(
    ("found", "settled"),
    [
        (
            "被告人[邵青|suspect]到案。\n邵 青随后离开，[邵青|victim]供认不讳。",
            "被告人[邵青|suspect]到案。\n[邵 青|suspect]随后离开，[邵青|suspect]供认不讳。",
        ),
        (
            "[温禾|suspect]的证言。[温禾|victim]看见[邵青|suspect]。",
            "温禾的证言。温禾看见[邵青|suspect]。",
        ),
        (
            "被告人[邵青|suspect]，男。[邵青趁|suspect]无人之机行窃。",
            "被告人[邵青|suspect]，男。[邵青|suspect]趁无人之机行窃。",
        ),
        (
            "[温禾|suspect]（另案处理）望风。证人[温禾|suspect]的证言。",
            "[温禾|suspect]（另案处理）望风。证人温禾的证言。",
        ),
        (
            "被告人[邵某|suspect]、被害人[邵某|victim]均到庭。[邵某|victim]报案，邵某离开。",
            "被告人[邵某|suspect]、被害人[邵某|victim]均到庭。[邵某|victim]报案，邵某离开。",
        ),
        (
            "被告人[邵某|suspect]，男。邵某某、邵某甲、邵某2在场。邵某2019年离开。",
            "被告人[邵某|suspect]，男。邵某某、邵某甲、邵某2在场。[邵某|suspect]2019年离开。",
        ),
        ("[邵青|suspect]离开。[邵青|victim]报案。", "[邵青|suspect]离开。[邵青|victim]报案。"),
        (
            "窃得[现金500元|stolen_money]，并处罚[金人民币二千元|proceeds]，罚金[1，000元|item_value]",
            "窃得[现金500元|stolen_money]，并处罚金人民币二千元，罚金1，000元",
        ),
        ("为缴罚金窃得[500元|stolen_money]", "为缴罚金窃得[500元|stolen_money]"),
        (
            "窃得手机（价值850元）及[现金300元|proceeds]，后以[600元|proceeds]销赃",
            "窃得手机（价值850元）及[现金300元|stolen_money]，后以[600元|proceeds]销赃",
        ),
        ("将窃得的手机卖得[现金600元|proceeds]", "将窃得的手机卖得[现金600元|proceeds]"),
        ("盗窃后分得[现金600元|proceeds]", "盗窃后分得[现金600元|proceeds]"),
    ],
    ids=[
        "a defendant throughout",
        "a witness throughout",
        "an overrun",
        "an accomplice who testifies",
        "one mask for two people",
        "longer masks",
        "no title anywhere",
        "fines",
        "no fine",
        "stolen cash",
        "cash from a sale",
        "a share of cash",
    ],
)
def test_the_whole_document_settles_a_part(found, settled):
    document = labelled(found, score=0.8)
    standing, _ = set_apart(document.text, document.entities)
    assert standing == labelled(settled, score=0.8).entities


def test_a_victim_is_found_within_an_item_with_the_score_of_her_surest_mention():
    text = "被害人贺岚报案。贺岚称被盗。邵青卖掉贺岚的手机。"
    found = [
        Entity(3, 5, "victim", "贺岚", 0.9),
        Entity(8, 10, "victim", "贺岚", 0.6),
        Entity(18, 23, "stolen_item", "贺岚的手机", 0.7),
    ]
    assert set_apart(text, found) == ((*found, Entity(18, 20, "victim", "贺岚", 0.9)), ())


@pytest.mark.parametrize("cash", ["现金300元", "现 金人民币７ 400余元", "现金：300元"])
def test_stolen_cash_that_the_model_missed_is_found_as_unsure(cash):
    text = f"🙂盗走贺某的{cash}，退还现金50元。"
    assert set_apart(text, [])[0] == (Entity(6, 6 + len(cash), "stolen_money", cash, 0.5),)


def test_settled_entities_nest_but_never_cross():
    random = Random(1)
    pieces = ["被告人", "被害人", "证人", "邵青", "贺 岚", "邵某", "的手机", "、", "，", "\n"]
    pieces += ["窃得现金", "300元"]
    labels = ["suspect", "victim", "stolen_item", "proceeds"]
    for _ in range(300):
        text = "".join(random.choices(pieces, k=14))
        starts = (random.randrange(len(text)) for _ in range(12))
        spans = ((start, min(len(text), start + random.choice([2, 2, 3, 5]))) for start in starts)
        found = without_overlaps(
            Entity(start, end, random.choice(labels), text[start:end], 0.8)
            for start, end in spans
            if text[start:end] == text[start:end].strip() and "\n" not in text[start:end]
        )
        standing, _ = set_apart(text, found)
        assert all(entity.text == text[entity.start : entity.end] for entity in standing)
        assert all(holds(a, b) for a, b in combinations(standing, 2) if b.start < a.end)
