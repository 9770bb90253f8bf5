import json
import re
from random import Random

import pytest
import torch

from legal_ner_core import LegalNerError, Recognizer
from legal_ner_core.document import Document, Entity
from legal_ner_core.models import devices
from legal_ner_core.models.devices import choose_device
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.settings import TableSettings
from legal_ner_core.models.storage.checkpoint import load_checkpoint
from legal_ner_core.models.storage.config import read_config
from legal_ner_core.training import loop
from legal_ner_core.training.examples import examples
from legal_ner_core.training.lexicon import learn_tables
from legal_ner_core.training.material import Material, from_files
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.run import train
from legal_ner_core.training.substitution import rewrite, varied
from tests.fiction import DOCUMENTS, keys, labelled, tiny_changes, tiny_recipe, write_documents

CPU = torch.device("cpu")
MATERIAL = Material(DOCUMENTS, DOCUMENTS, [], "Fictional sentences")


def example(marked):
    return next(examples([labelled(marked)]))


def texts(example):
    return [example.text[entity.start : entity.end] for entity in example.entities]


def substitute(example, share, random):
    return varied([example], share, random)[0]


def test_examples_are_normalised_flat_and_split_into_sentences():
    text = "\u3000邵 青走了。偷賀嵐的手機"
    spans = (Entity(1, 4, "suspect"), Entity(8, 10, "victim"), Entity(8, 13, "stolen_item"))
    assert [texts(x) for x in examples([Document("1", text, spans)])] == [["邵青"], ["贺岚的手机"]]


def test_substitution_fills_masks_consistently_and_keeps_the_labels():
    masked = example(
        "[邵某某|suspect]到[**市**路**号贺某甲家|place]，[邵某某|suspect]与[贺某甲|victim]"
    )
    names = set()
    for seed in range(100):
        suspect, place, again, victim = texts(substitute(masked, 1, Random(seed)))
        assert suspect == again
        assert re.fullmatch(rf"\w{{2,3}}市\w{{2,3}}路\d+号{victim}家", place)
        names.add(suspect)
    assert len(names) > 95


def test_no_substitution_changes_nothing():
    masked = example("被告人[邵某某|suspect]窃得[3000元|stolen_money]。")
    assert {substitute(masked, 0, Random(seed)) for seed in range(20)} == {masked}


def test_substitution_leaves_a_longer_title_whole():
    original = example("[原审被告人|role][邵青|suspect]上诉")
    assert all(substitute(original, 1, Random(seed)) == original for seed in range(50))


def test_a_rewrite_neither_cuts_nor_erases_an_entity():
    original = example("[被告人|role]到[柳桥|place]路")
    assert rewrite(original, re.compile("被告人|桥路"), lambda _: "") == original


def test_the_lexicon_holds_no_name_number_or_stop_word():
    places = ["超市", "网吧", "车站"]
    sentences = [f"被告人王刚以及李白在{place}偷了2部华为手机" for place in places]
    goods = [example("偷了[华为手机|stolen_item]")]
    tables = learn_tables({"words": TableSettings(entries=99, width=8)}, goods, [sentences], seed=1)
    words, vectors = tables["words"]
    assert sorted(words) == ["华为", "手机", "被告人"]
    assert vectors.shape == (3, 8)


def test_a_name_that_fills_one_document_stays_out_of_the_bigrams():
    corpus = [
        [f"澄溪{deed}。" for deed in ("离开", "到案", "认罪")],
        ["温禾离开。"],
        ["其妻离开。"],
    ]
    table = TableSettings(entries=99, width=8)
    assert "澄溪" in learn_tables({"bigrams": table}, [], corpus, seed=1)["bigrams"][0]
    table = table.model_copy(update={"fewest_documents": 2})
    entries, _ = learn_tables({"bigrams": table}, [], corpus, seed=1)["bigrams"]
    assert sorted(entries) == ["。", "开。", "离开"]


def test_dev_text_and_other_splits_stay_out_of_the_corpus(tmp_path):
    lines = [
        {"id": "a", "text": "经查属实。邵青逃走。"},
        {"id": "b", "text": "温禾投案。", "split": "test"},
    ]
    (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, lines)))
    gold = write_documents(tmp_path / "gold.jsonl")
    assert from_files(gold, gold, [tmp_path / "corpus.jsonl"]).corpus == [["邵青逃走。"]]


@pytest.mark.parametrize("model", ["ddate", "sbener", "casener-shared"])
def test_a_killed_run_resumes_to_the_same_weights(model, tiny_encoder, tmp_path, monkeypatch):
    changes = ["training.epochs=3", "training.batch_characters=40", "training.substitution=0.5"]
    recipe = tiny_recipe(model, tiny_encoder, *changes)
    steps, step = [], loop.Trainer.step

    def counted(trainer, batch, done):
        steps.append(done)
        if len(steps) == kill_at:
            raise KeyboardInterrupt
        return step(trainer, batch, done)

    monkeypatch.setattr(loop.Trainer, "step", counted)
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_SAVES", -1)
    kill_at = None
    train(recipe, MATERIAL, tmp_path / "whole", CPU)
    whole = len(steps)
    kill_at = whole + 5
    with pytest.raises(KeyboardInterrupt):
        train(recipe, MATERIAL, tmp_path / "killed", CPU)
    with pytest.raises(LegalNerError, match="unfinished run with other settings"):
        train(tiny_recipe(model, tiny_encoder), MATERIAL, tmp_path / "killed", CPU)
    train(recipe, MATERIAL, tmp_path / "killed", CPU)

    assert len(steps) == 2 * whole + 1
    weights = {(tmp_path / run / "model.safetensors").read_bytes() for run in ("whole", "killed")}
    assert len(weights) == 1
    assert not list((tmp_path / "killed").glob("*.pt"))


def test_the_best_dev_epoch_is_kept(tiny_encoder, tmp_path, monkeypatch):
    seen = []

    def dev_f1(trainer, dev):
        seen.append(trainer.tagger.output.bias.detach().half().float())
        return [10, 30, 20][len(seen) - 1]

    monkeypatch.setattr(loop.Trainer, "_dev_f1", dev_f1)
    train(tiny_recipe("ddate", tiny_encoder, "training.epochs=3"), MATERIAL, tmp_path, CPU)
    kept = Recognizer.load(tmp_path)._tagger.output.bias
    assert [torch.equal(kept, bias) for bias in seen] == [False, True, False]


@pytest.mark.parametrize(("f1", "warned"), [(0.0, True), (1.0, False)])
def test_an_encoder_that_finds_nothing_gets_a_warning(
    f1, warned, tiny_encoder, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(loop.Trainer, "_dev_f1", lambda trainer, dev: f1)
    recipe = tiny_recipe("bert-bilstm-attention", tiny_encoder, "training.epochs=1")
    train(recipe, MATERIAL, tmp_path, CPU)
    assert ("collapsed" in capsys.readouterr().err) == warned


def test_the_command_trains_on_any_label_set_and_never_overwrites(command, tmp_path):
    tags = tmp_path / "drinks.bmes"
    tags.write_text("买 O\n绿 B-DRINK\n茶 E-DRINK\n\n茶 S-DRINK\n过 O\n期 O\n", "utf-8")
    settings = [f"--set={change}" for change in tiny_changes("ddate", None)]
    arguments = ["train", "--model", "ddate", "--train", tags, "--dev", tags, *settings]
    status, _, progress = command(*arguments, "--output", tmp_path / "model", "--device", "cpu")
    assert status == 0
    assert "Epoch 50" in progress
    assert "also in training" in progress
    assert keys(Recognizer.load(tmp_path / "model").extract("买绿茶")) == [(1, 3, "DRINK")]
    assert "| dev | flat | 100.0 |" in (tmp_path / "model" / "README.md").read_text("utf-8")

    status, _, message = command(*arguments, "--output", tmp_path / "model")
    assert (status, "already holds a model" in message) == (1, True)


@pytest.mark.usefixtures("empty_leaderboard")
@pytest.mark.parametrize("model", ARCHITECTURES)
def test_bocners_scheme_trains_and_scores(model, command, tiny_encoder, tmp_path):
    tags = tmp_path / "legal.iobs"
    tags.write_text(
        "邵 S-犯罪嫌疑人\n窃 O\n得 O\n手 B-被盗物品\n机 I-被盗物品\n\n"
        "温 B-相关人\n禾 I-相关人\n的 O\n车 S-其他物品\n",
        "utf-8",
    )
    settings = [f"--set={change}" for change in tiny_changes(model, tiny_encoder)]
    files = ["--train", tags, "--dev", tags, "--output", tmp_path / model]
    assert command("train", "--model", model, *files, *settings)[0] == 0
    assert read_config(tmp_path / model).domain == "theft-12"
    assert command("leaderboard", "add-track", model, tags, "--labelled-by", "us")[0] == 0
    assert command("leaderboard", "rebuild", "--track", model, "--model", tmp_path / model)[0] == 0
    (row,) = json.loads(command("leaderboard", "show", "--track", model, "--format", "json")[1])
    assert row["f1"] == 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--model", "bert"], "Use one of: bert-bilstm-attention"),
        (["--recipe", "gpu"], "no recipe 'gpu'"),
        (["--epochs", "0"], "training.epochs"),
        (["--set", "model.layer=3"], "layer: Extra inputs"),
        (["--set", "model.head_width=7"], "multiple of 2"),
        (["--set", "training.part_learning_rates.cfr=0.1"], "no part cfr"),
        (["--set", "model.gate"], "has no value"),
        (["--track", "cailie"], "either --train, with or without --dev, or --track"),
        (["--seeds", "0"], "--seeds must be 1 or more"),
        (["--name", "CaseNER"], "no built-in system's name"),
        (["--domain", "food"], "whose model --from names"),
        (["--device", "tpu"], "'tpu' is unknown"),
        (["--dev", "nowhere.jsonl"], "nowhere.jsonl: No such file"),
    ],
)
def test_a_mistake_gets_one_message(arguments, cause, command, tmp_path):
    gold = write_documents(tmp_path / "gold.jsonl")
    usual = ["--model", "ddate", "--train", gold, "--dev", gold, "--output", tmp_path / "model"]
    status, _, message = command("train", *usual, *arguments)
    assert status == 1
    assert cause in message


def test_the_innermost_part_sets_the_learning_rate(tiny_checkpoint):
    tagger = load_checkpoint(tiny_checkpoint("ddate"), CPU)
    rates = "training.part_learning_rates={blocks=0.2, query=0.3}"
    schedule = load_recipe("ddate", changes=["training.learning_rate=0.1", rates]).training
    groups = loop._optimizer(tagger, schedule).param_groups
    peak = {parameter: group["peak"] for group in groups for parameter in group["params"]}
    attention = tagger.blocks[0].attention
    layers = (tagger.output, attention.value, attention.query)
    assert [peak[layer.weight] for layer in layers] == [0.1, 0.2, 0.3]


def test_the_bert_models_get_the_same_budget():
    recipes = [load_recipe(model) for model in ("sbener", "bocner", "bert-bilstm-attention")]
    budgets = [
        (r.model["encoder"], r.training.model_dump(exclude={"part_learning_rates"}))
        for r in recipes
    ]
    assert budgets[0] == budgets[1] == budgets[2]


def test_cuda_is_used_when_present_and_can_be_declined(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(devices, "_computes", lambda gpu: True)
    monkeypatch.setattr(devices, "_best_device", devices._best_device.__wrapped__)  # No cache.
    assert choose_device().type == "cpu"  # The tests set LEGAL_NER_DEVICE.
    monkeypatch.delenv("LEGAL_NER_DEVICE")
    assert (choose_device().type, choose_device("cpu").type) == ("cuda", "cpu")
    with pytest.raises(LegalNerError, match="no GPU"):
        choose_device("cuda:1")
