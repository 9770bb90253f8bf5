import sys
from random import Random

import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.document import Entity, outermost
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.text.checks import check_readable
from legal_ner_core.text.normalize import fold, normalize
from legal_ner_core.text.sentences import WINDOW_LENGTH, sentence_spans, windows
from legal_ner_core.text.tags import from_tags, to_tags
from legal_ner_core.text.topics import better_domain
from legal_ner_core.text.words import WordMatcher, segment
from tests.fiction import keys


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("ＯＰＰＯ R15", "oppor15"),
        ("隨後，鄒嵐竊得手機", "随后，邹岚窃得手机"),
        ("“顺发”「超市」(2,480元)", '"顺发""超市"（2，480元）'),
        ("\ufeff邵\u200b\u3000青\u00a0\t\u00ad", "邵青"),
        ("苹果8 2部，7\u3000 400元", "苹果8_2部，7_400元"),
        ("7\u200b400", "7400"),
        ("90㎡🙂𠮷", "90㎡🙂𠮷"),
        ("仓库……邵青——贺岚", "仓库，，邵青--贺岚"),
    ],
)
def test_normal_form(typed, read):
    assert normalize(typed).text == read


def test_no_character_grows_or_fails():
    sample = [*range(0x3400), 0xD800, *Random(0).sample(range(sys.maxunicode), 5000)]
    assert {len(fold(chr(code))) for code in sample} == {0, 1}


def test_offsets_lead_back_to_the_typed_characters():
    random = Random(0)
    for _ in range(200):
        typed = "".join(random.choices("邵鄒１2 \u3000\u200bＡ🙂，", k=12))
        normal = normalize(typed)
        assert list(normal.offsets) == sorted(set(normal.offsets))
        for character, offset in zip(normal.text, normal.offsets, strict=True):
            assert character == (fold(typed[offset]) or "_")


def test_sentences_end_at_stops_and_line_breaks_but_not_in_amounts():
    text = "　他说：“走。”1.窃得2，480.50元；现金7 400元\r\n\r\n完"
    expected = ["他说：“走。”", "1.窃得2，480.50元；", "现金7 400元", "完"]
    assert [text[start:end] for start, end in sentence_spans(text)] == expected


@pytest.mark.parametrize("length", [1, 100, 300, 301, 499, 500, 501, 1234])
def test_window_cores_cover_each_character_once(length):
    cut = list(windows("某" * length))
    assert [w.content.offsets[index] for w in cut for index in w.core] == list(range(length))
    assert max(len(window.content.text) for window in cut) <= WINDOW_LENGTH
    assert (len(cut) == 1) == (length <= WINDOW_LENGTH)


@pytest.mark.parametrize("character", "某*1（")
def test_the_work_on_a_run_of_one_character_is_linear(character):
    assert sum(len(window.content.text) for window in windows(character * 100_000)) <= 150_000


def test_tags_round_trip_at_both_edges():
    entities = [Entity(0, 1, "a"), Entity(1, 3, "a"), Entity(4, 7, "b-c")]
    assert from_tags(to_tags(entities, 7)) == (entities, 0)


@pytest.mark.parametrize(
    ("tags", "marks_ends", "found", "ill_formed"),
    [
        ("I-a I-a", False, [], 1),
        ("B-a I-a B-a S-b", False, [(0, 2, "a"), (2, 3, "a"), (3, 4, "b")], 0),
        ("B-a M-a E-b", True, [], 2),
        ("B-a M-a O S-a", True, [(3, 4, "a")], 1),
    ],
)
def test_ill_formed_runs_are_counted_not_mended(tags, marks_ends, found, ill_formed):
    entities, count = from_tags(tags.split(), marks_ends=marks_ends)
    assert (keys(entities), count) == (found, ill_formed)


def test_outermost_prefers_length_then_start_then_cail_code():
    spans = [(0, 2, "victim"), (0, 5, "stolen_item"), (4, 9, "place")]
    tied = [(10, 12, "place"), (10, 12, "victim")]
    assert keys(outermost(Entity(*key) for key in spans + tied)) == [spans[1], tied[1]]


def test_matcher_keeps_the_longest_words():
    matcher = WordMatcher(["华为", "手机", "为手", "华为手机"])
    assert matcher.covering("黑华为手机", most=2)[:3] == [
        [],
        ["华为手机", "华为"],
        ["华为手机", "华为"],
    ]


def test_segments_join_up():
    text = normalize("被告人𠮷明窃得OPPO R15，1234567890123元**🙂").text
    assert "".join(segment(text)) == text


def test_batches_respect_both_limits():
    batches = batches_by_length(["a" * 9, "b", "c", "d", "ee"], len, 4, most_items=2)
    assert list(batches) == [["b", "c"], ["d", "ee"], ["a" * 9]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "blank"),
        (" \u3000\r\n\u200b", "blank"),
        ("The defendant stole a phone.", "no Chinese"),
        ("某\x00\x01\x02\ufffd", "binary"),
        ("-----BEGIN PGP MESSAGE-----\nhQEMA", "encrypted"),
        pytest.param("某" * 500_001, "limit is 500,000", id="long"),
    ],
)
def test_each_unreadable_text_has_its_own_message(text, cause):
    with pytest.raises(LegalNerError, match=cause) as refusal:
        check_readable(text)
    assert refusal.value.chinese != str(refusal.value)


def test_the_limit_is_a_setting(monkeypatch):
    monkeypatch.setenv("LEGAL_NER_MAX_CHARACTERS", "3")
    check_readable("邵青走")
    with pytest.raises(LegalNerError, match="LEGAL_NER_MAX_CHARACTERS"):
        check_readable("邵青走了")


@pytest.mark.parametrize(
    ("text", "read_as", "better"),
    [
        ("罪犯邵青因犯盗窃罪服刑。\n监狱建 议 減 刑八个月。", "theft", "ruling"),
        ("被告人邵青犯诈骗罪。", "theft", "ruling"),
        ("原告称茶叶不符合食品安全标准。", "ruling", "food"),
        ("被告人邵青窃得茶叶。", "food", "theft"),
        ("被告人邵青犯盗窃罪。", "ruling", None),
        ("被告人邵青曾犯诈骗罪，又窃得预包装食品两箱。", "theft", None),
        ("被害人贺岚报案。", "food", None),
        ("被告人邵青窃得茶叶。", "contracts", None),
    ],
)
def test_a_text_of_another_domain_is_told_only_when_plain(text, read_as, better):
    assert better_domain(text, read_as) == better
