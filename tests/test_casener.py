"""The classifier of spans, and nested entities from training to the page."""

import csv
import io
import json
from itertools import combinations, product
from random import Random

import numpy as np
import openpyxl
import pyarrow.parquet as pq
import pytest
import torch
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from torch.testing import assert_close

from legal_ner_core import Recognizer
from legal_ner_core.document import UNKNOWN_LABEL, Document, Entity, holds
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.layers.span_decoder import SpanDecoder
from legal_ner_core.layers.span_encoder import SpanEncoder
from legal_ner_core.models.storage.checkpoint import load_checkpoint
from legal_ner_core.training.calibration import best_temperature, calibrate
from legal_ner_core.training.examples import examples
from legal_ner_core.training.material import Material
from legal_ner_core.training.run import train
from legal_ner_core.training.substitution import varied
from tests.fiction import DOCUMENTS, keys, tiny_recipe
from tests.pages import cells, paste, visit
from tests.servers import running_app

CPU = torch.device("cpu")
NESTED = Document(
    "nested",
    "邵青窃得贺岚的手机。",
    (Entity(0, 2, "suspect"), Entity(4, 9, "stolen_item"), Entity(4, 6, "victim")),
)
MATERIAL = Material([*DOCUMENTS, NESTED], [*DOCUMENTS, NESTED], [], "Fictional sentences")


@pytest.fixture(scope="module", params=["casener", "casener-fast"])
def folder(request, tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("nested")
    train(tiny_recipe(request.param, tiny_encoder), MATERIAL, folder, CPU)
    return folder


@pytest.fixture
def decoder():
    decoder = SpanDecoder(["place", "victim"])
    decoder.learn_nesting([Entity(0, 3, "place"), Entity(0, 2, "victim"), Entity(3, 4, "place")])
    return decoder


def logits_of(probabilities):
    """One sentence of 6 characters, in which no other span is an entity."""
    each = torch.tensor([1.0, 0, 0]).repeat(1, 6, 6, 1)
    for (start, end, label), probability in probabilities.items():
        each[0, start, end - start - 1, 0] = 1 - probability
        each[0, start, end - start - 1, 1 + (label == "victim")] = probability
    return each.log()


@torch.no_grad()
def test_a_spans_vector_follows_the_equation():
    torch.manual_seed(0)
    encoder, states = SpanEncoder(3, 4, longest=3), torch.randn(2, 5, 3)
    encoder.lengths.normal_()
    vectors = encoder(states)
    for row, start, further in product(range(2), range(5), range(3)):
        if start + further < 5:
            span = states[row, start : start + further + 1]
            mapped = encoder.maps(torch.stack([span[0], span[-1], span.mean(0)])).view(3, 3, 4)
            total = mapped[0, 0] + mapped[1, 1] + mapped[2, 2] + encoder.lengths[further]
            assert_close(vectors[row, start, further], torch.nn.functional.gelu(total))


@torch.no_grad()
def test_chosen_spans_get_the_vectors_they_have_among_all():
    torch.manual_seed(0)
    encoder, states = SpanEncoder(3, 4, longest=3), torch.randn(2, 5, 3)
    encoder.lengths.normal_()
    chosen = (torch.rand(2, 5, 3) < 0.5) & (torch.arange(5)[:, None] + torch.arange(3) < 5)
    assert_close(encoder.of_chosen(states, chosen), encoder(states)[chosen])


@pytest.mark.parametrize(
    ("rival", "stays"),
    [
        ((1, 3, "victim"), True),
        ((4, 6, "place"), True),
        ((1, 3, "place"), False),
        ((0, 5, "victim"), False),
        ((3, 5, "victim"), False),
    ],
    ids=["nests", "adjoins", "nests unseen", "surrounds unseen", "crosses"],
)
def test_a_less_likely_span_stays_only_where_it_fits(rival, stays, decoder):
    (found,) = decoder.entities(logits_of({(1, 4, "place"): 0.9, rival: 0.6}))
    assert keys(found) == [(1, 4, "place"), *[rival] * stays]
    assert found[0].score == pytest.approx(0.9)


def test_an_entity_torn_between_two_boundaries_takes_the_likelier(decoder):
    torn = {(0, 3, "place"): 0.47, (1, 3, "place"): 0.48, (4, 6, "victim"): 0.35}
    (found,) = decoder.entities(logits_of(torn))
    assert keys(found) == [(1, 3, "place")]
    assert found[0].score == pytest.approx(0.48)


def test_decoded_entities_never_cross(decoder):
    torch.manual_seed(0)
    found = decoder.entities(torch.randn(50, 8, 4, 3))
    overlapping = [(a, b) for each in found for a, b in combinations(each, 2) if b.start < a.end]
    assert all(holds(*pair) for pair in overlapping)
    assert {(outer.label, inner.label) for outer, inner in overlapping} == {("place", "victim")}


def test_the_loss_passes_over_spans_that_touch_unknown_text(decoder):
    logits = logits_of({(0, 2, "victim"): 0.8, (2, 4, "place"): 0.9, (4, 6, "place"): 0.3})
    gold = [Entity(0, 2, "victim"), Entity(3, 4, UNKNOWN_LABEL)]
    assert decoder.loss(logits, [gold]).item() == pytest.approx(-np.log(0.8 * 0.7))


@pytest.mark.parametrize(
    ("gold", "neighbours"),
    [
        ([(1, 3)], [(0, 3), (2, 3), (1, 2), (1, 4)]),
        ([(0, 1)], [(0, 2)]),
        ([(4, 5)], [(3, 5)]),
        ([(1, 4)], [(2, 4), (1, 3)]),
        ([(0, 1), (0, 2)], [(1, 2), (0, 3)]),
    ],
    ids=["all four", "first", "last", "longest", "not another entity"],
)
def test_boundary_smoothing_shares_a_target_with_free_neighbours(gold, neighbours, decoder):
    torch.manual_seed(0)
    logits = torch.randn(1, 5, 3, 3)
    within = torch.arange(5)[:, None] + torch.arange(3) < 5
    logits[0, ~within] = decoder.nothing(logits)
    shares = dict.fromkeys(gold, 1.0) | dict.fromkeys(neighbours, 0.05)
    shares[gold[-1]] -= 0.05 * len(neighbours)
    targets = torch.tensor([1.0, 0, 0]).repeat(5, 3, 1)
    for (start, end), share in shares.items():
        targets[start, end - start - 1] = torch.tensor([1 - share, share, 0])
    expected = -(targets * logits[0].log_softmax(2))[within].sum()
    assert_close(decoder.loss(logits, [[Entity(*span, "place") for span in gold]], 0.2), expected)


def test_substitution_keeps_an_inner_entity_within_its_outer_one():
    spans = (Entity(1, 5, "place"), Entity(1, 3, "person"), Entity(6, 8, "victim"))
    (example,) = examples([Document("1", "在温禾家中，贺某报案", spans)], nested=True)
    names = set()
    for seed in range(20):
        (changed,) = varied([example], 1, Random(seed))
        place, person, victim = (changed.text[e.start : e.end] for e in changed.entities)
        assert (changed.text, place) == (f"在{place}，{victim}报案", f"{person}家中")
        names.add(person)
    assert len(names) > 15


def test_training_names_the_setting_that_long_entities_need(tiny_encoder, tmp_path, capsys):
    recipe = tiny_recipe("casener", tiny_encoder, "training.epochs=1", "model.longest_entity=3")
    train(recipe, MATERIAL, tmp_path, CPU)
    assert "3 of the 15 in training. --set model.longest_entity=5" in capsys.readouterr().err
    assert "no entity of over 3 characters" in (tmp_path / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("odds", "right", "found", "temperature"),
    [(81, 900, 1000, 2), (3, 900, 1000, 0.5), (9, 8, 8, 1)],
    ids=["too sure", "too doubtful", "eight of eight is no certainty"],
)
def test_the_temperature_makes_a_score_the_share_that_is_right(odds, right, found, temperature):
    logits = torch.tensor([1.0, odds]).log().repeat(found, 1)
    assert best_temperature(logits, torch.arange(found) < right) == pytest.approx(temperature)


def test_mistakes_on_dev_lower_the_scores_and_change_no_entity(folder):
    tagger = load_checkpoint(folder, CPU)
    (before,) = tagger.predict([NESTED.text])
    calibrate(tagger, [Document("1", NESTED.text, NESTED.entities[:2])])
    (after,) = tagger.predict([NESTED.text])
    assert keys(after) == keys(before) == keys(NESTED.entities)
    assert all(new.score < old.score for old, new in zip(before, after, strict=True))


def _keys_of_rows(rows):
    return [(int(start), int(end), label) for _, start, end, label, *_ in list(rows)[1:]]


_READERS = {
    "jsonl": lambda path: keys(read_gold(path).documents[0].entities),
    "cail": lambda path: keys(read_gold(path).documents[0].entities),
    "csv": lambda path: _keys_of_rows(csv.reader(path.read_text("utf-8-sig").splitlines())),
    "xlsx": lambda path: _keys_of_rows(
        openpyxl.load_workbook(io.BytesIO(path.read_bytes())).active.values
    ),
    "parquet": lambda path: keys(Entity(**e) for e in pq.read_table(path)["entities"][0].as_py()),
}


@pytest.mark.parametrize("form", _READERS)
def test_nested_entities_survive_every_format(form, folder, command, tmp_path):
    case, output = tmp_path / "case.txt", tmp_path / "found"
    case.write_text(NESTED.text, "utf-8")
    assert command("extract", case, "--model", folder, "--format", form, "--output", output)[0] == 0
    assert sorted(_READERS[form](output)) == sorted(keys(NESTED.entities))


def test_explain_gives_each_entitys_score_and_shares_it_among_tags(folder):
    typed = "邵 青窃得贺岚的手机。"
    explanation = Recognizer.load(folder).explain(typed)
    spans = explanation.spans
    assert [entity.text for entity in explanation.entities] == ["邵 青", "贺岚的手机", "贺岚"]
    assert_allclose(
        [
            spans.probabilities[e.start, e.end - 1, spans.labels.index(e.label)]
            for e in explanation.entities
        ],
        [entity.score for entity in explanation.entities],
        atol=1e-6,
    )
    likely = {
        character: {explanation.tags[tag] for tag in np.flatnonzero(row > 0.3)}
        for character, row in zip(typed, explanation.tag_probabilities, strict=True)
    }
    assert likely["岚"] == {"E-victim", "I-stolen_item"}
    assert [likely[character] for character in "邵窃机"] == [
        {"B-suspect"},
        {"O"},
        {"E-stolen_item"},
    ]


def test_nested_entities_are_drawn_nested_and_lead_to_their_scores(folder, browser, tmp_path):
    sources = tmp_path / "sources.json"
    domains = {"theft": {"casener": {"folder": str(folder)}}}
    sources.write_text(json.dumps({"format_version": 1, "domains": domains}))
    with (
        running_app(tmp_path, {"LEGAL_NER_SOURCES": str(sources)}) as url,
        visit(browser, url) as page,
    ):
        for title in ("SBENER", "BOCNER", "BERT-BiLSTM-Attention-CRF"):  # Slow to load.
            page.get_by_role("button", name=title, exact=True).click()
        paste(page, NESTED.text)
        expect(page.get_by_role("button", name="Download CSV")).to_be_visible()
        expect(cells(page, "casener")).to_have_text(NESTED.text)
        inner = cells(page, "casener").locator("mark[data-label='Stolen item'] mark")
        expect(inner).to_have_text("贺岚")
        inner.click()
        rivals = page.locator(".st-key-view_span_rivals .ytick text")
        expect(rivals).to_contain_text(["贺岚的手机 · Stolen item", "贺岚 · Victim"])
        expect(page.locator(".st-key-view_span_map .annotation")).to_have_count(3)
        expect(page.get_by_role("radio", name="CRF", exact=True)).to_have_count(0)


def test_the_rules_give_no_label_that_the_model_lacks(tmp_path, tiny_encoder):
    people = [Document("1", "邵青窃得手机。", (Entity(0, 2, "suspect"),))]
    train(tiny_recipe("casener", tiny_encoder), Material(people, people, [], ""), tmp_path, CPU)
    found = Recognizer.load(tmp_path).extract("邵青窃得现金300元。")
    assert [entity.label for entity in found] == ["suspect"]
