"""The model-labelled sentences of rulings and food disputes."""

import json

import pytest

from benchmarks import agreement
from legal_ner_core import paths
from legal_ner_core.document import UNKNOWN_LABEL, Document, Entity, outermost
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import UnavailableError
from legal_ner_core.formats.excerpts import COLLECTIONS, Excerpt, collection_files, read_excerpts
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.training.splits import load_split
from tests.fiction import write_documents
from tests.needs import or_lacking

RULING = Document("a", "经审理查明。原告温禾购买了茶叶。")


@pytest.fixture
def excerpts(tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_DATA", str(tmp_path))
    (tmp_path / "documents").mkdir()
    record = Excerpt.of(RULING, 6, 16).model_dump() | {"entities": [[2, 4, "person"]]}
    (tmp_path / "excerpts.jsonl").write_text(json.dumps(record))
    return tmp_path / "excerpts.jsonl"


@pytest.fixture(params=COLLECTIONS)
def domain(request):
    with or_lacking():
        collection_files(request.param)
    return request.param


def test_an_excerpt_finds_its_text(excerpts, tmp_path):
    write_documents(tmp_path / "documents/food.jsonl", [RULING])
    expected = Document("a:6", "原告温禾购买了茶叶。", (Entity(2, 4, "person"),), block="a")
    assert read_excerpts(excerpts, "food") == [expected]


def test_an_absent_or_changed_document_is_named(excerpts, tmp_path):
    with pytest.raises(UnavailableError, match=r"save them as .*food\.jsonl"):
        read_excerpts(excerpts, "food")
    write_documents(tmp_path / "documents/food.jsonl", [Document("a", f" {RULING.text}")])
    with pytest.raises(UnavailableError, match="The document a is missing"):
        read_excerpts(excerpts, "food")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["suspect", "place"], "theft"),
        (["person", "case_number"], "ruling"),
        (["person", "food", "charge"], "food"),
        (["person", "place", "organization"], "custom"),
        (["suspect", "charge"], "custom"),
    ],
)
def test_the_domain_of_a_label_set(labels, expected):
    assert domain_of(labels) == expected


def test_each_sentence_comes_from_a_document_of_its_split(domain):
    split = load_split(domain)
    lines = (line for file in collection_files(domain) for line in file.read_bytes().splitlines())
    part_of = {record["id"]: record["split"] for record in map(json.loads, lines)}
    for part in ("train", "dev", "test"):
        assert {part_of[d.block] for d in getattr(split, part) if ":" in d.id} == {part}
    assert {d.text for d in split.train}.isdisjoint(d.text for d in split.dev + split.test)


def test_labels_are_flat_trimmed_and_of_the_domain(domain):
    split = load_split(domain)
    for part in (
        split.train,
        split.dev,
        split.test,
        track_named(f"{domain}-fiction").gold.documents,
    ):
        assert {e.label for d in part for e in d.entities} == set(DOMAINS[domain])
        for document in part:
            assert outermost(document.entities) == list(document.entities)
            for entity in document.entities:
                assert (
                    len(document.text[entity.start : entity.end].strip())
                    == entity.end - entity.start
                )


def test_the_theft_split_adds_only_train_documents_to_cailie():
    with or_lacking():
        facts, whole = load_split("cailie"), load_split("theft")
    added = whole.train[len(facts.train) :]
    train = {d.id for d in read_texts(collection_files("ruling")[0], "train")}
    assert (whole.dev, whole.test) == (facts.dev, facts.test)
    assert len(added) == 780
    assert {document.block for document in added} <= train
    assert {e.label for d in added for e in d.entities} <= {*DOMAINS["theft"], UNKNOWN_LABEL}


def test_the_guide_gives_the_measured_sizes_and_agreement(domain):
    assert agreement.table(domain) in (paths.ROOT / "docs/labelling.md").read_text("utf-8")
