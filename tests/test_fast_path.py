"""BERT in 8-bit integers and in half precision, against the exact path."""

import os
import subprocess
import sys

import pytest
import torch
from torch.testing import assert_close

from legal_ner_core.models.fast import in_half_precision, in_integers, quickened, with_layers
from legal_ner_core.training.building import build_tagger
from legal_ner_core.training.examples import examples
from legal_ner_core.training.material import Material
from tests.fiction import DOCUMENTS, THREE_THEFTS, keys, labelled, tiny_recipe

TEXTS = [*(document.text for document in DOCUMENTS), "邵"]


@pytest.fixture(params=["cpu", "paper"])
def exact(request, tiny_encoder):
    """SBENER, which also changes the states between layers, with updates that are not zero."""
    recipe = tiny_recipe("sbener", tiny_encoder, "model.fusion_layer=1", recipe=request.param)
    material, cpu = Material(DOCUMENTS, DOCUMENTS, [], ""), torch.device("cpu")
    tagger = build_tagger(recipe, material, list(examples(DOCUMENTS)), cpu, torch.float32)
    for parameter in tagger.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    with torch.no_grad():
        yield tagger.eval()


@pytest.mark.parametrize(("form", "error"), [(in_integers, 0.03), (in_half_precision, 0.003)])
def test_it_is_close_to_the_exact_path_and_leaves_that_alone(form, error, exact):
    batch = exact.collate(TEXTS)
    before = exact(batch)[batch["mask"]]
    fast = with_layers(exact, form)(batch)[batch["mask"]]
    assert 0 < (fast - before).norm() < error * before.norm()
    assert torch.equal(exact(batch)[batch["mask"]], before)


def test_a_sentence_is_encoded_alike_in_any_batch(exact):
    fast = quickened(exact)

    def encoded(texts):
        batch = fast.collate(texts)
        return fast.encoder(batch["tokens"], batch["mask"])

    for text, in_batch in zip(TEXTS, encoded(TEXTS), strict=True):
        assert_close(in_batch[: len(text)], encoded([text])[0], atol=0, rtol=0)


def test_explain_is_exact_even_where_extract_is_fast(bundled):
    sentence = labelled(THREE_THEFTS).text.split("。")[0]
    fast, exact = bundled("bocner"), bundled("bocner", "theft", exact=True)
    assert fast.explain(sentence).entities == exact.extract(sentence) != fast.extract(sentence)
    assert keys(fast.extract(sentence)) == keys(exact.extract(sentence))


def test_the_runtimes_telemetry_is_off_before_it_loads():
    script = """
import os, sys
def note(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"], flush=True)
        os._exit(0)
sys.addaudithook(note)
import legal_ner_core.layers.int8
"""
    settings = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], env=settings).strip() == b"1"
