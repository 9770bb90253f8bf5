"""Several heads on one pass of a frozen encoder."""

import shutil
from random import Random

import pytest
import torch
from safetensors.torch import load_file, save_file

from legal_ner_core import Recognizer
from legal_ner_core.models.encoder import Encoder
from legal_ner_core.models.storage import pretrained
from legal_ner_core.models.storage.sources import models_for_judgments
from legal_ner_core.reader import Reader
from legal_ner_core.recognizer import extract_together
from legal_ner_core.text.sentences import sentence_spans, windows
from tests.fiction import DOCUMENTS, keys
from tests.judgments import THEFT

SENTENCES = [document.text for document in DOCUMENTS]
TEXT = "\n".join(SENTENCES)


@pytest.fixture
def passes(monkeypatch):
    """The number of sentences in each run of an encoder."""
    counts, forward = [], Encoder.forward

    def counted(self, tokens, *others):
        counts.append(len(tokens))
        return forward(self, tokens, *others)

    monkeypatch.setattr(Encoder, "forward", counted)
    return counts


@pytest.mark.parametrize("exact", [False, True])
def test_two_heads_cost_one_pass(exact, tiny_checkpoint, passes):
    heads = [Recognizer.load(tiny_checkpoint("casener-shared"), exact=exact) for _ in range(2)]
    alone = heads[0].extract_many([TEXT, SENTENCES[0]])
    passes.clear()
    assert extract_together([(head, None) for head in heads], [TEXT, SENTENCES[0]]) == [alone] * 2
    assert sum(passes) == len(SENTENCES)


def test_models_with_other_states_keep_their_own_passes(tiny_checkpoint):
    models = [
        Recognizer.load(tiny_checkpoint(model), exact=exact)
        for model in ("casener-shared", "casener", "casener-fast")
        for exact in (False, True)
    ]
    together = extract_together([(model, None) for model in models], [TEXT])
    assert together == [model.extract_many([TEXT]) for model in models]


def test_a_head_reads_just_the_sentences_that_touch_its_spans(tiny_checkpoint, passes):
    heads = [Recognizer.load(tiny_checkpoint("casener-shared")) for _ in range(2)]
    (everything,) = heads[0].extract_many([TEXT], context=False)
    random = Random(1)
    for _ in range(20):
        spans = [
            [sorted(random.choices(range(len(TEXT) + 1), k=2)) for _ in range(random.randrange(3))]
            for _ in heads
        ]
        touched = [
            {s for s in sentence_spans(TEXT) for a, b in own if max(a, s[0]) < min(b, s[1])}
            for own in spans
        ]
        passes.clear()
        readers = [(head, [own]) for head, own in zip(heads, spans, strict=True)]
        found = extract_together(readers, [TEXT], context=False)
        for (entities,), read in zip(found, touched, strict=True):
            expected = [e for e in everything if any(a <= e.start < b for a, b in read)]
            assert keys(entities) == keys(expected)
        assert sum(passes) == len(touched[0] | touched[1])


def test_a_judgment_is_encoded_once_and_its_facts_are_not_sought_among_the_parties(bundled, passes):
    reader = Reader(lambda domain: bundled(models_for_judgments(domain)[0], domain))
    (judgment,) = reader.read([THEFT])
    assert sum(passes) == len({window.content.text for window in windows(THEFT)})
    start, end = judgment.passage("parties").span
    assert {e.label for e in judgment.entities if start <= e.start < end} == {"suspect"}
    assert "place" in {e.label for e in judgment.bystanders if start <= e.start < end}
    assert "stolen_item" in {entity.label for entity in judgment.entities}


def test_a_head_holds_nothing_of_the_encoder(tiny_checkpoint):
    weights = load_file(tiny_checkpoint("casener-shared") / "model.safetensors")
    assert weights
    assert not [name for name in weights if name.startswith("encoder")]


@pytest.mark.parametrize("file", ["model.safetensors", "pytorch_model.bin"])
def test_an_encoder_loads_as_the_hub_holds_it(file, tiny_encoder, tmp_path):
    """With its pretraining head, and under TensorFlow's names."""
    folder = shutil.copytree(
        tiny_encoder, tmp_path / "old", ignore=lambda *_: ["model.safetensors"]
    )
    weights = load_file(tiny_encoder / "model.safetensors")
    old = {
        "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): value
        for name, value in weights.items()
    }
    save = save_file if file == "model.safetensors" else torch.save
    save(old | {"cls.predictions.bias": torch.zeros(3)}, folder / file)
    loaded = pretrained.load(folder, torch.device("cpu")).bert.state_dict()
    torch.testing.assert_close(dict(loaded), weights)
