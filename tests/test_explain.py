import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from transformers import BertModel

from legal_ner_core import LegalNerError, Recognizer
from legal_ner_core.layers.recording import record, recording
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.web.inspection.breaks import branches
from legal_ner_core.web.inspection.chart import to_json

CLEAN = "🙂被告人邵青窃得手机一部。"
TYPED = "\u3000🙂被告人\u00a0邵 青窃得手\u200b机一部。 "
FIELDS = {
    "sbener": {"encoder_attention", "pointer", "lexicon"},
    "bocner": {"encoder_attention", "break_depths"},
    "bert-bilstm-attention": {"encoder_attention", "head_attention"},
    "casener": {"encoder_attention", "spans"},
    "casener-shared": {"encoder_attention", "spans"},
    "casener-fast": {"spans"},
    "ddate": {"relative_attention"},
}
every_architecture = pytest.mark.parametrize("model", ARCHITECTURES)


@pytest.fixture
def load(tiny_checkpoint):
    return lambda model: Recognizer.load(tiny_checkpoint(model), exact=True)


def distributions(explanation):
    """Arrays whose last axis is a distribution for the character on the axis before it."""
    relative = explanation.relative_attention
    arrays = [explanation.encoder_attention, explanation.head_attention, explanation.pointer]
    arrays += [relative and relative.weights, explanation.tag_probabilities]
    return [array for array in arrays if array is not None]


@every_architecture
def test_each_model_has_its_own_fields_and_agrees_with_extract(model, load):
    explanation = load(model).explain(TYPED)
    optional = set().union(*FIELDS.values())
    assert {name for name in optional if getattr(explanation, name) is not None} == FIELDS[model]
    assert explanation.entities == load(model).extract(TYPED) != []


@every_architecture
def test_distributions_sum_to_one_where_a_character_was_read(model, load):
    explanation = load(model).explain(TYPED)
    for array in distributions(explanation):
        assert_allclose(
            array.sum(-1), np.broadcast_to(explanation.read, array.shape[:-1]), atol=1e-5
        )


@every_architecture
def test_positions_follow_the_characters_as_typed(model, load):
    clean, typed = load(model).explain(CLEAN), load(model).explain(TYPED)
    assert "".join(np.array(list(TYPED))[typed.read]) == CLEAN
    for plain, spread in zip(distributions(clean), distributions(typed), strict=True):
        spread = spread[..., typed.read, :]
        if plain is not clean.tag_probabilities:
            extra = spread.shape[-1] - len(TYPED)
            spread = spread[..., [*typed.read, *[True] * extra]]
        assert_allclose(spread, plain)


@every_architecture
def test_it_takes_one_forward_pass(model, load):
    recognizer, passes = load(model), []
    recognizer._tagger.output.register_forward_hook(lambda *_: passes.append(1))
    recognizer.explain(TYPED)
    assert passes == [1]


def test_the_pointer_points_forward_at_the_entitys_last_character(bundled):
    explanation = bundled("sbener").explain(TYPED)
    assert not np.tril(explanation.pointer, -1).any()
    assert explanation.pointer[TYPED.index("邵")].argmax() == TYPED.index("青")
    assert explanation.pointer[TYPED.index("窃")].argmax() == len(TYPED)


def test_the_lexicon_weighs_only_the_words_it_matched(load):
    lexicon = load("sbener").explain(TYPED).lexicon
    assert lexicon.words[TYPED.index("机")] == ("手机",)
    assert_allclose(lexicon.weights.sum(1), [bool(words) for words in lexicon.words], atol=1e-6)
    assert sum(lexicon.gate) == pytest.approx(1)
    assert len(lexicon.vectors) == len(lexicon.vocabulary)


def test_berts_attention_equals_transformers_with_the_markers_last(load, tiny_encoder):
    recognizer = load("bocner")
    encoder = recognizer._tagger.encoder
    encoder.updates = torch.nn.ModuleList()
    bert = BertModel.from_pretrained(tiny_encoder, attn_implementation="eager").requires_grad_(
        False
    )
    ids = encoder.pretrained.ids
    tokens = torch.tensor([[ids[token] for token in ("[CLS]", "邵", "青", "[SEP]")]])
    expected = torch.cat(bert(tokens, output_attentions=True).attentions)[:, :, 1:3, [1, 2, 0, 3]]
    assert_allclose(recognizer.explain("邵青").encoder_attention, expected, atol=1e-6)


def test_ddates_terms_add_up_to_the_logits_behind_its_weights(load):
    relative = load("ddate").explain(CLEAN).relative_attention
    assert_allclose(relative.content + relative.position, relative.logits, atol=1e-5)
    assert_allclose(torch.tensor(relative.logits).softmax(3), relative.weights, atol=1e-6)


def test_ddates_bias_is_the_position_term_without_a_query(load):
    recognizer = load("ddate")
    recognizer._tagger.blocks[0].attention.query.weight.data.zero_()
    relative = recognizer.explain(CLEAN).relative_attention
    after = relative.distance_bias[0][:, relative.distances >= 0]
    assert_allclose(relative.position[0, :, 0], after, atol=1e-5)


def test_leftward_break_depths_stand_at_their_own_characters(load):
    recognizer = load("bocner")
    tagger = recognizer._tagger
    batch = tagger.collate([CLEAN])
    with torch.no_grad():
        last = tagger.encoder(batch["tokens"], batch["mask"])[:, -1:]
        first_step = tagger.on_lstm.leftward(last)[1].item()
    assert recognizer.explain(CLEAN).break_depths[1, -1] == pytest.approx(first_step, abs=1e-5)


@pytest.mark.parametrize(
    "text", [" ", "邵青走了。贺岚来了。", "某" * 301, "邵" + " " * 600 + "青"], ids=range(4)
)
def test_anything_but_one_window_is_refused(text, load):
    with pytest.raises(LegalNerError, match="Only one sentence"):
        load("ddate").explain(text)


def test_a_recording_sees_only_its_own_thread_and_time():
    with recording() as recorded, ThreadPoolExecutor(1) as other:
        other.submit(record, value="another visitor's").result()
        record(value="mine")
    record(value="later")
    assert recorded == {"value": ["mine"]}


def test_the_tree_splits_at_the_deepest_gap_first():
    assert sorted(branches([0.2, 0.9, 0.1, 0.5])) == [(0, 1, 1), (0, 2, 4), (2, 3, 3), (2, 4, 4)]
    assert branches([]) == []


def test_downloaded_numbers_are_strict_json():
    numbers = {"values": np.array([[0.5, -np.inf, np.nan]], np.float32), "slots": np.arange(2)}
    assert json.loads(to_json(numbers)) == {"values": [[0.5, None, None]], "slots": [0, 1]}
