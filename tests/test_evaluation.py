import json
from dataclasses import replace
from random import Random

import pytest
from seqeval.metrics import classification_report
from seqeval.scheme import IOBES

from legal_ner_core.document import Document, Entity, outermost
from legal_ner_core.evaluation.analysis import analyse
from legal_ner_core.evaluation.report import evaluate, gap
from legal_ner_core.evaluation.scores import Counts
from legal_ner_core.formats.exports import span_record
from legal_ner_core.text.tags import to_tags
from tests.fiction import DOCUMENTS, write_documents
from tests.test_formats import FORMS


def random_spans(random):
    starts = random.choices(range(12), k=random.randrange(6))
    return [Entity(start, start + random.randint(1, 3), random.choice("abc")) for start in starts]


def documents(spans):
    return [Document(str(n), "某" * 15, tuple(entities)) for n, entities in enumerate(spans)]


@pytest.mark.parametrize("seed", range(5))
def test_flat_scores_equal_seqevals(seed):
    random = Random(seed)
    gold = [random_spans(random) for _ in range(40)]
    predicted = [entities[1:] + random_spans(random)[:2] for entities in gold]
    ours = evaluate(documents(gold), predicted).flat.to_json()
    tags = ([to_tags(outermost(entities), 15) for entities in side] for side in (gold, predicted))
    theirs = classification_report(*tags, mode="strict", scheme=IOBES, output_dict=True)
    for name, scores in {"micro avg": ours, "macro avg": ours["macro"], **ours["types"]}.items():
        expected = [100 * theirs[name][key] for key in ("precision", "recall", "f1-score")]
        assert [scores["precision"], scores["recall"], scores["f1"]] == pytest.approx(expected)
    assert ours["support"] == theirs["micro avg"]["support"]


@pytest.mark.parametrize("seed", range(5))
def test_order_and_repeats_do_not_matter_and_sides_mirror(seed):
    random = Random(seed)
    gold, predicted = ([random_spans(random) for _ in range(30)] for _ in range(2))
    report = evaluate(documents(gold), predicted)
    shuffled = [random.sample(entities, len(entities)) + entities[:1] for entities in predicted]
    assert evaluate(documents(gold)[::-1], shuffled[::-1]) == report
    assert evaluate(documents(gold)[::-1], shuffled[::-1]).flat.interval == report.flat.interval
    assert evaluate(documents(predicted), gold).strict.micro.recall == report.strict.micro.precision
    perfect = evaluate(documents(gold), gold)
    assert perfect.strict.micro.f1 == perfect.flat.micro.f1 == 100


def test_only_strict_counts_inner_entities():
    outer, inner = Entity(0, 5, "stolen_item"), Entity(0, 2, "victim")
    report = evaluate(documents([[outer, inner]]), [[outer]])
    assert (report.strict.micro.recall, report.flat.micro.recall) == (50, 100)
    assert report.strict.interval is None


def test_intervals_resample_blocks_not_sentences():
    right, wrong = [Entity(0, 1, "a")], [Entity(1, 2, "a")]
    gold, predicted = documents([right] * 400), [right] * 200 + [wrong] * 200
    # A share of 0.5 among n draws has a standard error of 50 / √n points.
    assert evaluate(gold, predicted).strict.interval == pytest.approx((45.1, 54.9), abs=0.6)
    blocks = [replace(document, block=str(n // 25)) for n, document in enumerate(gold)]
    assert evaluate(blocks, predicted).strict.interval == pytest.approx((25, 75), abs=1)


def test_a_paired_test_sees_a_steady_gap_that_separate_intervals_hide():
    right, wrong = [Entity(0, 1, "a")], [Entity(1, 2, "a")]
    gold = documents([right] * 200)
    better, worse, different = (
        evaluate(gold, [right if n in correct else wrong for n in range(200)]).strict
        for correct in (range(110), range(100), range(100, 200))
    )
    assert better.interval[0] < worse.interval[1]
    assert (gap(better, worse).f1, gap(better, worse).distinguishable) == (5, True)
    assert (gap(better, different).f1, gap(better, different).distinguishable) == (5, False)
    assert not gap(better, better).distinguishable


def test_errors_by_kind_confusions_and_slices():
    text = "邵某窃得贺岚的手机，在柳桥路卖掉"
    gold = [(0, 2, "suspect"), (4, 6, "victim"), (4, 9, "stolen_item"), (11, 14, "place")]
    found = [(0, 2, "victim"), (4, 9, "stolen_item"), (11, 13, "place"), (14, 16, "tool")]
    document = Document("1", text, tuple(Entity(*key) for key in gold))
    analysis = analyse([document], [[Entity(*key) for key in found]], training=DOCUMENTS)
    assert analysis.errors == {"wrong_type": 1, "wrong_boundary": 1, "missed": 1, "spurious": 1}
    assert analysis.confusion["suspect", "victim"] == analysis.confusion["place", None] == 1
    assert analysis.slices["nesting"]["inner"] == Counts(missed=1)
    assert analysis.slices["masking"]["masked"] == Counts(spurious=1, missed=1)
    assert analysis.slices["length"]["3-5"] == Counts(correct=1, missed=1)
    assert analysis.slices["training"]["seen"] == Counts(missed=2)


@pytest.mark.parametrize("seed", range(5))
def test_the_analysis_accounts_for_every_entity_once(seed):
    random = Random(seed)
    gold, predicted = ([random_spans(random) for _ in range(40)] for _ in range(2))
    total = evaluate(documents(gold), predicted).strict.micro
    analysis = analyse(documents(gold), predicted)
    paired = analysis.errors["wrong_type"] + analysis.errors["wrong_boundary"]
    assert paired + analysis.errors["missed"] == total.missed
    assert paired + analysis.errors["spurious"] == total.spurious
    assert sum(n for (wanted, _), n in analysis.confusion.items() if wanted) == total.support
    assert {sum(slices.values(), Counts()) for slices in analysis.slices.values()} == {total}


def test_the_command_says_when_two_systems_cannot_be_told_apart(command, tmp_path):
    gold = write_documents(tmp_path / "gold.jsonl")
    blank = [replace(document, entities=()) for document in DOCUMENTS]
    close = write_documents(tmp_path / "close.jsonl", [blank[0], *DOCUMENTS[1:]])
    empty = write_documents(tmp_path / "empty.jsonl", blank)
    assert "cannot be told apart" in command("evaluate", gold, gold, "--against", close)[1]
    assert "is significant" in command("evaluate", gold, gold, "--against", empty)[1]


@pytest.fixture
def scored(command, tmp_path):
    def score(predictions):
        if not isinstance(predictions, str):
            predictions = "\n".join(map(json.dumps, predictions))
        (tmp_path / "predictions").write_text(predictions, "utf-8")
        gold = write_documents(tmp_path / "gold.jsonl")
        status, output, message = command("evaluate", gold, tmp_path / "predictions", "--json")
        return message if status else json.loads(output)

    return score


def submission():
    return [{"id": d.id, "entities": span_record(d)["entities"]} for d in DOCUMENTS]


@pytest.mark.parametrize("form", FORMS)
def test_every_format_scores_the_same(form, scored):
    assert scored(FORMS[form])["strict"]["f1"] == 100


def test_ids_may_come_in_any_order_and_without_text(scored):
    assert scored(submission()[::-1])["flat"]["f1"] == 100


def test_no_entities_at_all_score_zero(scored):
    strict = scored([{"id": document.id, "entities": []} for document in DOCUMENTS])["strict"]
    assert (strict["precision"], strict["recall"], strict["f1"]) == (0, 0, 0)


def test_ill_formed_runs_are_reported(scored):
    result = scored(FORMS["BIO"].replace("邵 B-suspect\n青", "邵 I-suspect\n青"))
    assert result["ill_formed_runs"] == {"gold": 0, "predictions": 1}
    assert result["strict"]["precision"] == 100 > result["strict"]["recall"]


def test_inclusive_ends_are_refused(scored):
    records = submission()
    for record in records:
        for entity in record["entities"]:
            entity["end"] -= 1
    assert "the ends look inclusive" in scored(records)


def test_every_fault_is_listed_with_its_line(scored):
    records = submission()
    records[0]["entities"][0]["label"] = "[PAD]"
    records[1]["entities"][0]["end"] = 99
    records[3]["id"], records[4]["id"] = "3", "x"
    message = scored(records)
    for fault in (
        "line 1: the label '[PAD]' is unknown",
        "line 2: the span [3, 99) runs past",
        "line 4: the id '3' repeats line 3",
        "line 5: the id 'x' is not in the gold",
        "the id '4' is missing",
    ):
        assert fault in message


def test_only_the_first_twenty_faults_are_listed(scored):
    message = scored(submission() + [{"id": f"x{n}", "entities": []} for n in range(30)])
    assert message.count("line ") == 20
    assert "and 10 more" in message
