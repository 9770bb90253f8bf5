"""Finding and opening checkpoints, sound and faulty."""

import json
import shutil

import pytest

from legal_ner_core import LegalNerError, Recognizer, paths
from tests.fiction import DOCUMENTS, keys, write_tiny_encoder

DOCUMENT = DOCUMENTS[0]


@pytest.fixture
def copy(tiny_checkpoint, tmp_path):
    return shutil.copytree(tiny_checkpoint("bocner"), tmp_path / "我的 模型")


def change_config(folder, change):
    config = json.loads((folder / "config.json").read_text("utf-8"))
    change(config)
    (folder / "config.json").write_text(json.dumps(config))


def test_a_users_sources_override_and_extend_the_bundled_ones(copy, tmp_path, monkeypatch):
    models = {name: {"folder": copy.name} for name in ("sbener", "mine")}
    content = json.dumps({"format_version": 1, "domains": {"theft": models}}, ensure_ascii=False)
    (tmp_path / "sources.json").write_text(content, "utf-8-sig")
    monkeypatch.setenv("LEGAL_NER_SOURCES", str(tmp_path / "sources.json"))
    for name in models:
        assert len(Recognizer.load(name).labels) == 4


def test_an_encoder_can_be_carried_over_and_is_checked(copy, tiny_encoder, tmp_path, monkeypatch):
    change_config(copy, lambda config: config["settings"]["encoder"].update(name="tests/tiny"))
    shutil.copytree(tiny_encoder, tmp_path / "right" / "tiny")
    write_tiny_encoder(tmp_path / "other" / "tiny", seed=1)
    shutil.copytree(tiny_encoder, tmp_path / "cut" / "tiny")
    (tmp_path / "cut" / "tiny" / "model.safetensors").write_bytes(b"\x10")

    monkeypatch.setenv("LEGAL_NER_ENCODERS", str(tmp_path / "right"))
    assert keys(Recognizer.load(copy).extract(DOCUMENT.text)) == keys(DOCUMENT.entities)
    for folder, cause in (("other", "is not the tests/tiny"), ("cut", "not a whole BERT")):
        monkeypatch.setenv("LEGAL_NER_ENCODERS", str(tmp_path / folder))
        with pytest.raises(LegalNerError, match=cause):
            Recognizer.load(copy)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.safetensors", "cut short", "damaged"),
        ("config.json", "{", "not valid JSON"),
        ("config.json", '{"model_type": "bert"}', "not a legal-ner file"),
        ("config.json", '{"format_version": 2}', "Upgrade legal-ner"),
        ("vocabulary.json", '{"format_version": 1}', "tables: Field required"),
    ],
)
def test_a_faulty_file_is_named(name, content, cause, copy):
    (copy / name).write_text(content)
    with pytest.raises(LegalNerError, match=f"(?s){name}.*{cause}"):
        Recognizer.load(copy)


@pytest.mark.parametrize(("start", "end"), [(0.5, 1), (0.01, 0.5), (0.6, 0.61)])
def test_weights_that_are_partly_zeroed_are_refused(start, end, tmp_path):
    folder = shutil.copytree(paths.ROOT / "checkpoints/theft/casener-fast", tmp_path / "copy")
    content = bytearray((folder / "model.safetensors").read_bytes())
    first, last = int(start * len(content)), int(end * len(content))
    content[first:last] = bytes(last - first)
    (folder / "model.safetensors").write_bytes(content)
    with pytest.raises(LegalNerError, match=r"model\.safetensors is damaged"):
        Recognizer.load(folder)


@pytest.mark.parametrize(
    ("model", "domain", "cause"),
    [
        ("sbner", "theft", "The theft models are: "),
        ("bocner", "food", "Give its own domain: theft"),
        ("ddate", "fraud", "Domains: theft"),
        ("a--b/c", "theft", "no valid repository name"),
    ],
)
def test_an_unknown_name_is_explained(model, domain, cause):
    with pytest.raises(LegalNerError, match=cause):
        Recognizer.load(model, domain)


def test_a_checkpoint_on_a_local_encoder_is_not_published(copy, command):
    status, _, message = command("publish", copy, "tests/bocner")
    assert (status, "which others cannot fetch" in message) == (1, True)
