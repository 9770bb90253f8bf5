"""From a user's own labels to her own model: `train --from`, `--seeds` and `--name`."""

import json
from dataclasses import replace

import pytest
import torch
from streamlit.testing.v1 import AppTest

from legal_ner_core import LegalNerError, Recognizer, paths
from legal_ner_core.document import Document
from legal_ner_core.domains import DOMAINS
from legal_ner_core.formats import exports
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.storage.checkpoint import load_checkpoint
from legal_ner_core.models.storage.config import read_config
from legal_ner_core.models.storage.sources import list_own_model
from legal_ner_core.training import loop
from legal_ner_core.training.building import build_tagger
from legal_ner_core.training.examples import examples
from legal_ner_core.training.holding_out import held_out
from legal_ner_core.training.material import Material, from_files
from legal_ner_core.training.run import train
from legal_ner_core.training.start import Start
from tests.fiction import DOCUMENTS, keys, labelled, tiny_changes, tiny_recipe, write_documents
from tests.pages import choice

CPU = torch.device("cpu")
# Of the tiny models' labels these keep `place` alone, and 贺岚 is no longer a victim.
RELABELLED = [
    labelled("被害人[贺岚|witness]在[柳桥路|place]报案。", "1"),
    labelled("[温禾|witness]又到[望江小区|place]，[窃得|deed]手机。", "2"),
]
# A clerk wants the tool too, which the bundled model does not find in this wording.
CORRECTED = [
    labelled(f"被告人[{name}|suspect]带着[小黄|tool]窃得[{goods}|stolen_item]。", f"{name}.docx")
    for name, goods in [("邵青", "手机一部"), ("温禾", "电瓶两个"), ("贺岚", "电动车一辆")]
]


@pytest.fixture(autouse=True)
def own_sources(tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_SOURCES", str(tmp_path / "sources.json"))


def started(folder, documents, *changes):
    material = Material(documents, documents, [], "Fiction")
    start = Start.find(str(folder), None, set(material.labels))
    return start.recipe(set(material.labels), None, changes), material.with_start(start)


def before_the_first_step(folder, documents, *changes):
    recipe, material = started(folder, documents, *changes)
    return build_tagger(recipe, material, list(examples(documents)), CPU, torch.float32).eval()


def found(tagger):
    return [[(e.key, round(e.score, 4)) for e in each] for each in tagger.predict(texts(DOCUMENTS))]


def texts(documents):
    return [document.text for document in documents]


@pytest.mark.parametrize("model", ARCHITECTURES)
def test_training_starts_from_the_model_as_it_was(model, tiny_checkpoint):
    few = [labelled("被告人[邵青|suspect]骑走了摩托。")]
    tagger = before_the_first_step(tiny_checkpoint(model), few)
    trained = load_checkpoint(tiny_checkpoint(model), CPU)
    assert tagger.parts.labels == trained.parts.labels
    assert found(tagger) == found(trained)
    if "characters" in tagger.tables:
        assert tagger.rows("characters", "骑") > trained.rows("characters", "骑") == [0]


@pytest.mark.parametrize("model", ["ddate", "casener-fast"])
def test_a_shared_label_keeps_its_weights_in_its_new_place(model, tiny_checkpoint):
    tagger = before_the_first_step(tiny_checkpoint(model), RELABELLED)
    trained = load_checkpoint(tiny_checkpoint(model), CPU)
    if model == "ddate":
        tags = ("O", "B-place", "E-place")
        new, old = ([each.crf.tags.index(tag) for tag in tags] for each in (tagger, trained))
        assert tagger.crf.transitions[new][:, new].equal(trained.crf.transitions[old][:, old])
    else:
        new, old = ([0, 1 + each.parts.labels.index("place")] for each in (tagger, trained))
    assert new != old
    assert tagger.output.weight[new].equal(trained.output.weight[old])


@pytest.mark.parametrize("model", ["sbener", "casener-shared", "casener-fast"])
def test_a_model_learns_new_labels(model, tiny_checkpoint, command, tmp_path):
    gold, hers = write_documents(tmp_path / "gold.jsonl", RELABELLED), tmp_path / "hers"
    files = ["--train", gold, "--dev", gold, "--output", hers]
    status, _, notes = command("train", "--from", tiny_checkpoint(model), *files)
    assert status == 0
    assert "new to it: deed, witness" in notes
    assert "none of them: stolen_item, suspect, victim" in notes
    recognizer = Recognizer.load(hers, exact=True)
    assert recognizer.labels == ("deed", "place", "witness")
    assert [keys(recognizer.extract(d.text)) for d in RELABELLED] == [
        keys(d.entities) for d in RELABELLED
    ]
    assert "It went on from the theft model" in (hers / "README.md").read_text("utf-8")


def test_a_model_that_holds_its_whole_encoder_goes_on_with_it(tiny_encoder, tmp_path):
    recipe = tiny_recipe("bocner", tiny_encoder, "model.encoder.rank=0", "training.epochs=1")
    train(recipe, Material(DOCUMENTS, DOCUMENTS, [], ""), tmp_path, CPU)
    weights = before_the_first_step(tmp_path, DOCUMENTS).state_dict()
    assert any("word_embeddings" in name for name in weights)
    assert all(w.equal(weights[n]) for n, w in load_checkpoint(tmp_path, CPU).state_dict().items())


def test_only_the_longest_entity_may_change_the_models_shape(tiny_checkpoint):
    folder = tiny_checkpoint("casener")
    assert before_the_first_step(folder, DOCUMENTS, "model.longest_entity=20").spans.longest == 20
    for change in ("model.span_width=16", "model.encoder.rank=0", "model.encoder.name=another"):
        with pytest.raises(LegalNerError, match="keeps its shape"):
            before_the_first_step(folder, DOCUMENTS, change)


def test_little_text_gets_more_epochs_unless_they_are_given(tiny_checkpoint, tmp_path):
    for name, change, epochs in [("a", "training.fewest_steps=3", 3), ("b", "training.seed=1", 1)]:
        run = started(tiny_checkpoint("ddate"), DOCUMENTS, change, "training.epochs=1")
        train(*run, tmp_path / name, CPU)
        assert len(read_config(tmp_path / name).training.dev_f1_by_epoch) == epochs


def test_a_clerks_export_teaches_a_bundled_model_that_every_command_can_use(
    bundled, command, tmp_path
):
    export = tmp_path / "label-studio.json"
    export.write_text(json.dumps(list(map(exports.label_studio_task, CORRECTED))))
    files = ["--train", export, "--output", tmp_path / "court", "--name", "court"]
    status, output, notes = command("train", "--from", "casener-fast", *files)
    assert (status, "is now the theft model court" in output) == (0, True)
    assert "1 of the 3 texts are held out" in notes
    assert "and is now 100.00" in notes
    assert Recognizer.load("court").labels == DOMAINS["theft"]

    case = tmp_path / "case.txt"
    case.write_text("被告人欧阳澄带着小黄窃得现金300元。", "utf-8")

    def tools(model):
        return json.loads(command("offences", case, "--json", "--model", model)[1])["rows"][0][
            "tools"
        ]

    assert (tools("casener-fast"), tools("court")) == ([], ["小黄"])
    bundled("casener-shared", "ruling")  # It reads the names, or the test is skipped.
    assert command("redact", case, "--model", "court")[0] == 0
    assert command("record", case, "--model", tmp_path / "court")[0] == 0


def test_a_model_without_its_domains_labels_reads_no_judgment(command, tiny_checkpoint, tmp_path):
    (tmp_path / "case.txt").write_text(DOCUMENTS[0].text, "utf-8")
    for name in ("record", "redact"):
        status, _, message = command(
            name, tmp_path / "case.txt", "--model", tiny_checkpoint("ddate")
        )
        assert (status, "lacks the labels stolen_money" in message) == (1, True)


def test_a_name_means_the_model_of_the_nearest_domain():
    def domain(labels, given=None):
        return Start.find("casener-fast", given, labels).config.domain

    assert domain({"food", "price"}) == "food"
    assert domain({"person", "charge"}) == "ruling"
    assert domain({"price"}) == "theft"
    assert domain({"food"}, "ruling") == "ruling"


def test_dev_is_whole_cases_whatever_the_order_and_takes_no_labels_last_example():
    sentences = [
        replace(labelled(f"第{n}次，[邵青|suspect]到案。", str(n)), block=str(n // 3))
        for n in range(60)
    ]
    training, dev = held_out(sentences)
    assert (len(training), len(dev)) == (54, 6)
    assert {d.block for d in training}.isdisjoint(d.block for d in dev)
    assert set(held_out(sentences[::-1])[1]) == set(dev)
    rare = replace(labelled("[撬棍|tool]"), block=dev[0].block)
    assert rare in held_out([*sentences, rare])[0]
    twins = [replace(each, block=f"twin {each.block}") for each in sentences]
    training, dev = held_out(sentences + twins)
    assert set(texts(training)).isdisjoint(texts(dev))
    unlabelled = [Document(str(n), f"第{n}页") for n in range(7)]
    assert held_out([*unlabelled, *DOCUMENTS[:2]])[1][0].entities


def test_one_document_is_too_few_and_mixed_domains_are_remarked(tmp_path):
    with pytest.raises(LegalNerError, match="too few labelled documents"):
        from_files(write_documents(tmp_path / "one.jsonl", DOCUMENTS[:1]), None)
    ruling = labelled("罪犯[邵青|person]犯[盗窃罪|charge]。", "ruling")
    mixed = from_files(write_documents(tmp_path / "mixed.jsonl", [*DOCUMENTS, ruling]), None)
    assert "different domains (ruling, theft)" in mixed.notes[-1].english


@pytest.mark.usefixtures("empty_leaderboard")
def test_seeds_resume_and_make_one_row(command, tiny_encoder, tmp_path, monkeypatch):
    gold, runs = write_documents(tmp_path / "gold.jsonl"), tmp_path / "ours"
    changes = [f"--set={change}" for change in tiny_changes("casener-fast", tiny_encoder)]
    asked = ["train", "--model=casener-fast", "--train", gold, "--output", runs, *changes]
    asked += ["--epochs", 2, "--seeds", 3]
    seeds, fit = [], loop.Trainer.fit

    def killed_once(trainer, *data):
        seeds.append(trainer.schedule.seed)
        if seeds == [1, 2]:
            raise KeyboardInterrupt
        return fit(trainer, *data)

    monkeypatch.setattr(loop.Trainer, "fit", killed_once)
    command("leaderboard", "add-track", "mine", gold, "--labelled-by", "us")
    rebuild = ["leaderboard", "rebuild", "--track", "mine", "--model", runs]
    assert command(*asked)[0] == 130
    assert "unfinished" in command(*rebuild)[2]
    assert "already holds a model" in command(*asked, "--epochs", 3)[2]
    status, output, _ = command(*asked)
    assert (status, seeds, "±" in output) == (0, [1, 2, 2, 3], True)
    assert len({file.read_bytes() for file in runs.glob("*/model.safetensors")}) == 3
    assert command(*rebuild)[0] == 0
    (row,) = json.loads(command("leaderboard", "show", "--track", "mine", "--format", "json")[1])
    assert row["runs"] == 3
    assert "holds several runs" in command("extract", gold, "--model", runs)[2]


def test_training_speaks_chinese(command, tiny_checkpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_LANGUAGE", "zh")
    files = ["--train", write_documents(tmp_path / "gold.jsonl"), "--output", tmp_path / "model"]
    _, output, notes = command("train", "--from", tiny_checkpoint("ddate"), *files, "--epochs", 1)
    assert ("已保存到" in output, "第 1 轮" in notes, "Epoch" in notes) == (True, True, False)


def test_the_workbench_reads_with_the_model_that_was_chosen(tmp_path):
    def app():
        first = AppTest.from_file(str(paths.ROOT / "app.py"), default_timeout=120)
        return first.switch_page("pages/workbench.py").run()

    assert not app().selectbox
    list_own_model("theft", "court", paths.CHECKPOINTS / "theft/casener-fast")
    page, text = app(), "被告人邵青窃得贺岚的手机一部。"
    choice(page.selectbox, "reader_theft").select("court").run()
    page.text_area("text").set_value(text)
    page.button("find").click().run()
    (case,) = page.session_state["desk"].cases
    assert list(case.entities) == Recognizer.load("court").extract(text)  # The scores too.


@pytest.mark.parametrize("page", ["app.py", "pages/inside.py"])
def test_labels_of_her_own_are_offered_no_example_of_a_theft(page, tiny_checkpoint):
    list_own_model("custom", "hers", tiny_checkpoint("casener-fast"))
    app = AppTest.from_file(str(paths.ROOT / "app.py"), default_timeout=120)
    app.session_state["domain"] = "custom"
    app = (app if page == "app.py" else app.switch_page(page)).run()
    assert app.session_state["domain"] == "custom"
    assert not app.exception
    assert not [each for each in (*app.caption, *app.button) if "example" in str(each.proto)]
