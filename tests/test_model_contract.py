"""What every architecture in the registry, and every baseline made from one, must do."""

from itertools import product

import pytest
import torch
from torch.testing import assert_close

from legal_ner_core import Recognizer
from legal_ner_core.models.architectures.sbener import Sbener
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.storage.checkpoint import load_checkpoint, save_checkpoint
from legal_ner_core.models.titles import TITLES
from legal_ner_core.training.building import build_tagger
from legal_ner_core.training.examples import examples
from legal_ner_core.training.material import Material
from legal_ner_core.training.recipe import BASELINES
from tests.fiction import DOCUMENTS, keys, tiny_recipe

CPU = torch.device("cpu")
TEXTS = [document.text for document in DOCUMENTS]
PAPERS = [model for model in ARCHITECTURES if not model.startswith("casener")]
every_architecture = pytest.mark.parametrize("model", [*ARCHITECTURES, *BASELINES])
every_recipe = pytest.mark.parametrize(
    ("model", "recipe"),
    [*product([*ARCHITECTURES, *BASELINES], ["cpu"]), *product([*PAPERS, *BASELINES], ["paper"])],
)


def untrained(recipe):
    material = Material(DOCUMENTS, DOCUMENTS, [], "")
    return build_tagger(recipe, material, list(examples(DOCUMENTS)), CPU, torch.float32)


@every_architecture
def test_overfits_a_few_sentences(model, tiny_checkpoint):
    found = Recognizer.load(tiny_checkpoint(model)).extract_many(TEXTS)
    assert [keys(entities) for entities in found] == [keys(d.entities) for d in DOCUMENTS]


@every_architecture
def test_ignores_padding(model, tiny_checkpoint):
    tagger = load_checkpoint(tiny_checkpoint(model), CPU)
    together = tagger(tagger.collate([*TEXTS, "邵"]))
    for row, text in enumerate([*TEXTS, "邵"]):
        alone = tagger(tagger.collate([text]))[0]
        assert_close(together[row, : len(text)], alone, atol=1e-4, rtol=1e-4)


@every_recipe
def test_survives_save_and_load(model, recipe, tiny_encoder, tmp_path):
    tagger = untrained(tiny_recipe(model, tiny_encoder, recipe=recipe)).eval()
    for parameter in tagger.parameters():  # Unlike a fresh model's, and exact in half precision.
        parameter.data = (parameter + 0.05 * torch.randn_like(parameter)).half().float()
    save_checkpoint(tagger, tmp_path, "theft")
    assert load_checkpoint(tmp_path, CPU).predict(TEXTS) == tagger.predict(TEXTS)


@every_recipe
def test_every_part_learns(model, recipe, tiny_encoder):
    tagger = untrained(tiny_recipe(model, tiny_encoder, recipe=recipe))
    for parameter in tagger.parameters():
        parameter.data += 0.05 * torch.randn_like(parameter)
    if isinstance(tagger, Sbener):  # Two words must compete before their weights matter.
        tagger.featurize = lambda text, plain=tagger.featurize: (
            plain(text) | {"words": torch.tensor([[1, 2, 0, 0, 0]] * len(text))}
        )
    tagger.loss(TEXTS, [document.entities for document in DOCUMENTS]).backward()
    learning = {name: p for name, p in tagger.named_parameters() if p.requires_grad}
    assert [name for name, p in learning.items() if p.grad is None or not p.grad.any()] == []


@pytest.mark.parametrize(
    ("change", "absent"), [("model.gate=false", "adapter.gate"), ("model.pointer=false", "pointer")]
)
def test_sbeners_ablations_are_settings(change, absent, tiny_encoder):
    tagger = untrained(tiny_recipe("sbener", tiny_encoder, change))
    assert not any(name.startswith(absent) for name in tagger.state_dict())
    assert tagger.loss(TEXTS, [document.entities for document in DOCUMENTS]).isfinite()


@pytest.mark.parametrize("model", BASELINES)
def test_a_baseline_goes_by_its_own_name_and_can_be_explained(model, tiny_checkpoint):
    folder = tiny_checkpoint(model)
    assert f"\n# {TITLES[model]}\n" in (folder / "README.md").read_text("utf-8")
    explanation = Recognizer.load(folder).explain(TEXTS[0])
    assert keys(explanation.entities) == keys(DOCUMENTS[0].entities)
    assert explanation.relative_attention is explanation.head_attention is None


def test_sbeners_fusion_layer_is_a_setting(tiny_encoder):
    first, second = (
        untrained(tiny_recipe("sbener", tiny_encoder, f"model.fusion_layer={layer}")).eval()
        for layer in (1, 2)
    )
    assert not torch.equal(first(first.collate(TEXTS)), second(second.collate(TEXTS)))


def test_low_rank_models_share_one_encoder(tiny_checkpoint):
    first, second = (load_checkpoint(tiny_checkpoint(name), CPU) for name in ("sbener", "bocner"))
    assert first.parts.pretrained is second.parts.pretrained
