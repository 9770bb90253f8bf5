"""The bundled models on text as people really type it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.models.storage.sources import named_sources
from tests.fiction import keys

THEFT = "被告人邵青窃得被害人贺岚的手机一部。"


@pytest.fixture(params=named_sources("theft"))
def recognizer(request, bundled):
    return bundled(request.param)


@pytest.fixture
def extract(recognizer):
    def checked(text):
        entities = recognizer.extract(text)
        for entity in entities:
            assert entity.text == text[entity.start : entity.end]
            assert 0 < entity.score <= 1
        return entities

    return checked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\u3000\u3000被告人\u00a0邵青\r\n窃得手机，被害人贺岚报案。", [(6, 8), (18, 20)]),
        ("被告人邵\u3000青", [(3, 6)]),
        ("🙂被害人𠮷明报案，邵青被抓获", [(4, 6), (9, 11)]),
        ("在90㎡的仓库内……邵青窃得ＯＰＰＯ手机", [(10, 12), (14, 20)]),
        ("邵青窃得手机一部", [(0, 2), (4, 8)]),
    ],
)
def test_offsets(text, expected, extract):
    assert set(expected) <= {(entity.start, entity.end) for entity in extract(text)}


@pytest.mark.parametrize("space", [" ", "\t", "\u3000"])
def test_a_space_only_shifts_the_entities(space, extract):
    assert keys(extract("被害人贺岚报案")) == [(3, 5, "victim")]
    assert keys(extract(f"被害人{space}贺岚报案")) == [(4, 6, "victim")]


def test_digits_across_a_space(extract):
    item, cash = extract("窃得苹果8 2部，现金7 400余元")
    assert item.text in ("苹果8 2部", "苹果8")
    assert (cash.label, cash.text) == ("stolen_money", "现金7 400余元")


def test_entity_text_is_sliced_from_the_source(extract):
    assert "贺䶮的OPPO R15手机" in "的".join(
        e.text for e in extract("被害人贺䶮的OPPO R15手机被盗")
    )


def test_traditional_script_gives_the_simplified_spans(extract):
    traditional = extract("隨後，被告人鄒嵐竊得賀雲的手機")
    assert keys(traditional) == keys(extract("随后，被告人邹岚窃得贺云的手机"))
    assert traditional[0].text == "鄒嵐"


def test_offsets_run_through_a_long_document(extract):
    shifted = [(start + 1000, end + 1000, label) for start, end, label in keys(extract(THEFT))]
    assert keys(extract("经查属实。" * 200 + THEFT)) == shifted != []


def test_a_name_is_found_once_wherever_the_windows_fall(recognizer):
    filler = "经查属实，" * 80
    # Across the second window's start, the change of cores, and the first window's end.
    starts = [edge + shift for edge in (200, 250, 300) for shift in (-2, -1, 0)]
    texts = [f"{filler[-(start - 3) :]}被告人邵青被抓获，{filler[:40]}" for start in starts]
    for start, entities in zip(starts, recognizer.extract_many(texts), strict=True):
        assert keys(entities) == [(start, start + 2, "suspect")]


def test_batching_changes_no_span(recognizer):
    together = recognizer.extract_many([THEFT, "经查属实，" * 50 + THEFT])
    assert keys(together[0]) == keys(recognizer.extract(THEFT))


def test_casener_finds_the_victim_within_an_item(bundled):
    found = bundled("casener").extract("被告人邵青将被害人贺岚的手机盗走。")
    assert [(e.text, e.label) for e in found] == [
        ("邵青", "suspect"),
        ("贺岚的手机", "stolen_item"),
        ("贺岚", "victim"),
    ]


def test_casener_settles_roles_from_the_whole_document(bundled):
    theft = "邵青的同伴窃得手机一部。"
    text = f"被告人邵青到案。{'经查属实。' * 200}{theft}证人温禾报案。判处罚金人民币二千元。"
    found = bundled("casener").extract(text)
    assert [(e.text, e.label) for e in found if e.label != "stolen_item"] == [
        ("邵青", "suspect")
    ] * 2


def test_threads_get_the_serial_results(bundled):
    victims = ["贺岚", "温禾", "欧阳澄", "邹云", "简宁", "祝遥", "舒远", "岑溪月"]
    jobs = [
        (bundled(model), f"被告人邵青在柳桥路行窃，被害人{victim}报案。")
        for victim in victims
        for model in named_sources("theft")
    ]
    serial = [recognizer.extract(text) for recognizer, text in jobs]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: job[0].extract(job[1]), jobs)) == serial


def test_unreadable_text_is_an_error_rather_than_no_entities(recognizer):
    with pytest.raises(LegalNerError, match="blank"):
        recognizer.extract(" \n")
