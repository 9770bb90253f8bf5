"""Other mentions and phrases for training, and the epochs that get them."""

import sys
from random import Random

import pytest
import torch

from legal_ner_core import LegalNerError
from legal_ner_core.domains import DOMAINS
from legal_ner_core.models.settings import TableSettings
from legal_ner_core.models.storage import pretrained
from legal_ner_core.text.normalize import normalize
from legal_ner_core.training import rewording
from legal_ner_core.training.character_table import characters_of_encoder
from legal_ner_core.training.epochs import Epochs
from legal_ner_core.training.examples import examples
from legal_ner_core.training.lexicon import learn_table, learn_tables
from legal_ner_core.training.recipe import load_recipe
from tests.fiction import DOCUMENTS, labelled, write_documents

(THEFT,) = examples([labelled("被告人[邵青|suspect]在[柳桥路|place]窃得[手机|stolen_item]。")])


def mentions(example):
    return {e.label: example.text[e.start : e.end] for e in example.entities}


@pytest.mark.parametrize("domain", rewording._MADE_UP["mentions"])
def test_every_made_up_mention_is_whole_and_normalised(domain):
    random = Random(1)
    for label, templates in rewording._MADE_UP["mentions"][domain].items():
        assert label in DOMAINS[domain]
        for mention in (rewording.made_up(templates, random) for _ in range(300)):
            assert mention == normalize(mention).text != ""
            assert not {*"{}∅"} & {*mention}


def test_the_labels_move_with_the_new_wording():
    reword, random = rewording.Rewording("theft", [THEFT], {"stolen_item": ["风筝"]}), Random(1)
    results = [reword.apply(THEFT, random) for _ in range(100)]
    for result in results:
        new = mentions(result)
        assert f"邵青在{new['place']}" in result.text
        assert result.text.endswith(f"{new['stolen_item']}。")
    assert {"手机", "风筝"} < {mentions(result)["stolen_item"] for result in results}
    assert 20 < sum("窃得" not in result.text for result in results) < 80


def test_later_epochs_repeat_the_variations():
    changes = ["training.variations=2", "training.rewording=1"]
    schedule = load_recipe("casener-shared", changes=changes).training
    epochs = Epochs(list(examples(DOCUMENTS)), schedule, "theft", {})
    first, second, third = ({x for batch in epochs.batches(n) for x in batch} for n in range(3))
    assert first == third != second
    assert set(epochs.every_example()) == first | second


def test_a_table_keeps_the_encoders_likenesses_even_of_unseen_characters(tiny_encoder):
    table = TableSettings(entries=100, width=32, start_from={"name": str(tiny_encoder)})
    entries, vectors = characters_of_encoder(table.start_from, table, ["手机手"])
    assert entries[:2] == ["手", "机"]
    assert "邵" in entries
    base = pretrained.load(tiny_encoder, torch.device("cpu"))
    own = base.bert.embeddings.word_embeddings.weight[[base.ids[entry] for entry in entries]]
    own = torch.nn.functional.normalize(own - own.mean(0))
    torch.testing.assert_close(vectors @ vectors.T / 32, own @ own.T)


def test_word_lists_that_a_recipe_would_ignore_are_refused(command, tmp_path):
    gold = write_documents(tmp_path / "gold.jsonl")
    data = ["--train", gold, "--dev", gold, "--output", tmp_path / "run"]
    status, _, message = command("train", "--model", "ddate", *data, "--words", "place", gold)
    assert (status, "training.rewording" in message) == (1, True)


def test_word_vectors_say_when_gensim_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(LegalNerError, match="need gensim"):
        learn_table("characters", TableSettings(entries=9, width=4), ["手机"], set(), 1)


def test_no_piece_of_a_labelled_name_enters_the_bigrams():
    texts = [labelled(f"[欧阳澄|victim]报案{n}次。") for n in range(3)]
    tables = {"bigrams": TableSettings(entries=99, width=4)}
    entries, _ = learn_tables(tables, list(examples(texts)), [], 1)["bigrams"]
    assert "报案" in entries
    assert not {"欧阳", "阳澄"} & {*entries}
