import pytest

from legal_ner_core.casework.roles import set_apart
from tests.fiction import labelled


@pytest.mark.parametrize(
    ("marked", "others"),
    [
        ("审 判 员　[欧阳澄|suspect]\n書記員：[温禾|victim]", ["欧阳澄", "温禾"]),
        ("证人[贺明远|victim]、[温禾|victim]、被害人[贺岚|victim]的陈述", ["贺明远", "温禾"]),
        ("被告人[邵青|suspect]及其辩护人[温禾|suspect]", ["温禾"]),
        ("证人温禾、失主[贺岚|victim]称，证人看见[邵青|suspect]", []),
        ("证人温禾、被告人邵、[贺岚|suspect]窃得证人[手机|stolen_item]", []),
    ],
)
def test_a_title_outweighs_the_models_role(marked, others):
    document = labelled(marked)
    standing, apart = set_apart(document.text, document.entities)
    assert [(e.text, e.label) for e in apart] == [(name, "person") for name in others]
    assert standing == tuple(e for e in document.entities if e.text not in others)
