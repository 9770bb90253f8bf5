"""Rows of several runs, and predictions that give strings with no offsets."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import fmean, stdev

import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.report import evaluate, gap, resampled, standings
from legal_ner_core.evaluation.runs import MeanScores
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.formats.strings import Quoted, place
from legal_ner_core.leaderboard import submissions
from legal_ner_core.leaderboard.board import open_board
from legal_ner_core.leaderboard.database import database_file
from legal_ner_core.leaderboard.tracks import track_named
from tests.boards import GOLD, host, missing, submit
from tests.fiction import DOCUMENTS, write_documents
from tests.pages import choice, component_data
from tests.test_leaderboard import shown
from tests.test_leaderboard_page_logic import opened, words

pytestmark = pytest.mark.usefixtures("empty_leaderboard")


def finding(*counts):
    """A system whose runs each find so many of the 100 entities in every one of 20 texts."""
    gold = [Document(str(n), "某" * 100, spans(100)) for n in range(20)]
    return MeanScores([evaluate(gold, [spans(count)] * 20).strict for count in counts])


def spans(count):
    return tuple(Entity(n, n + 1, "a") for n in range(count))


def test_a_lucky_seed_is_no_gain_and_a_steady_one_is():
    assert gap(finding(84), finding(80)).distinguishable
    assert not gap(finding(84, 76, 83), finding(80, 81, 79)).distinguishable
    assert gap(finding(84, 85, 83), finding(80, 81, 79)).distinguishable


@pytest.mark.parametrize("counts", [(60, 80), (60, 65, 80), (60, 65, 70, 72, 80)])
def test_the_resamples_vary_as_a_mean_of_that_many_runs_does(counts):
    system = finding(*counts)
    (f1,) = resampled([system])
    assert f1.std() == pytest.approx(system.spread / len(counts) ** 0.5, rel=0.05)


def test_two_systems_runs_are_drawn_apart_and_in_any_order():
    ahead, behind = finding(61, 71, 81), finding(60, 70, 80)
    assert not gap(ahead, behind).distinguishable
    assert gap(ahead, finding(80, 60, 70)).interval == gap(ahead, behind).interval
    assert standings([ahead])[0].interval == standings([behind, ahead])[1].interval


def test_a_row_of_runs_gives_their_mean_and_spread_in_every_format(command, tmp_path):
    track = host(tmp_path)
    submit(track, "once", missing(range(5)))
    (alone,) = json.loads(shown(command, "json"))
    assert "runs" not in shown(command, "text")
    lost = (10, 20, 40)
    files = [write_documents(tmp_path / f"{n}.jsonl", missing(range(n))) for n in lost]
    assert command("leaderboard", "submit", *files, "--track", "mine", "--name", "thrice")[0] == 0
    f1 = [100 * 2 * (120 - n) / (240 - n) for n in lost]
    for _ in range(2):
        once, row = json.loads(shown(command, "json"))
        assert once == alone
        assert [row["runs"], row["f1"], row["f1_sd"]] == pytest.approx([3, fmean(f1), stdev(f1)])
        assert command("leaderboard", "rebuild", "--track", "mine")[0] == 0
    for form, sign in {"text": "±", "markdown": "±", "latex": r"$\pm$"}.items():
        assert f"{fmean(f1):.2f} {sign} {stdev(f1):.2f}" in shown(command, form)
    rows = list(csv.DictReader(io.StringIO(shown(command, "csv"))))
    assert [(r["runs"], r["f1_sd"][:4]) for r in rows] == [("1", ""), ("3", f"{stdev(f1):.6f}"[:4])]


def test_a_run_given_twice_is_remarked_and_a_bad_one_stores_nothing(command, tmp_path):
    track, good = host(tmp_path), write_documents(tmp_path / "good.jsonl", GOLD)
    sent = ["leaderboard", "submit", "--track", "mine", "--name", "a", good]
    assert "bad.jsonl" in command(*sent, write_documents(tmp_path / "bad.jsonl", GOLD[1:]))[2]
    assert "may have 20 runs" in command(*sent, *[good] * 20)[2]
    assert not open_board(track).entries
    assert "exactly the same" in command(*sent, good)[2]


def test_a_folder_of_seeds_is_one_built_in_row(command, tiny_checkpoint, tmp_path):
    host(tmp_path, gold=DOCUMENTS)
    for seed in (1, 2):
        shutil.copytree(tiny_checkpoint("ddate"), tmp_path / "ours" / f"seed-{seed}")
    rebuild = ["leaderboard", "rebuild", "--track", "mine", "--model", tmp_path / "ours"]
    assert command(*rebuild)[0] == 0
    (row,) = json.loads(shown(command, "json"))
    assert (row["system"], row["runs"], row["f1"], row["f1_sd"]) == ("ours", 2, 100, 0)
    (tmp_path / "ours" / "seed-3").mkdir()
    assert "seed-3 is unfinished" in command(*rebuild)[2]


@pytest.mark.parametrize(
    ("listed", "wanted"),
    [
        ([("邵青", "a")], [(0, 2, "a"), (3, 5, "a"), (7, 9, "a")]),
        ([("邵青", "a"), ("邵青山", "a")], [(0, 2, "a"), (3, 6, "a"), (7, 9, "a")]),
        ([("邵青", "a"), ("邵青", "b")], [(0, 2, "a"), (3, 5, "b"), (7, 9, "b")]),
        ([("手机", "a"), ("邵青的手机", "b")], [(7, 12, "b"), (10, 12, "a")]),
        ([("贺岚", "a"), ("贺岚", "a"), ("电脑", "a")], [(12, 14, "a"), (14, 16, "a")]),
    ],
)
def test_where_strings_are_placed(listed, wanted):
    placed = place(
        [Quoted(0, 0, label, text) for text, label in listed], "邵青和邵青山偷邵青的手机"
    )
    assert sorted({entity.key for entity in placed}) == wanted


def quoting(path, written=lambda pairs: [{"text": t, "label": k} for t, k in pairs]):
    """The gold as strings, with one more in the first text that is not there."""
    pairs = [[(d.text[e.start : e.end], e.label) for e in d.entities] for d in GOLD]
    pairs[0].append(("撬棍", "tool"))
    records = [{"id": d.id, "entities": written(own)} for d, own in zip(GOLD, pairs, strict=True)]
    path.write_text(json.dumps(records))
    return path


@pytest.mark.parametrize(
    "written",
    [
        list,
        lambda pairs: [{"entity": text, "type": label.upper()} for text, label in pairs],
        lambda pairs: {label: [f" {text}", ""] for text, label in pairs} | {"victim": None},
    ],
)
def test_a_string_that_is_not_in_the_text_is_wrong(written, command, tmp_path):
    gold = write_documents(tmp_path / "gold.jsonl", GOLD)
    _, output, message = command(
        "evaluate", gold, quoting(tmp_path / "llm.json", written), "--json"
    )
    scores = json.loads(output)
    for view in ("strict", "flat"):
        assert (scores[view]["precision"], scores[view]["recall"]) == (100 * 120 / 121, 100)
    assert (scores["absent_strings"], "no offsets" in message) == (1, True)


def test_gold_needs_offsets_and_misnamed_offsets_are_not_passed_over(command, tmp_path):
    file = tmp_path / "one.json"
    record = {"id": 1, "text": "邵青", "entities": [{"text": "邵青", "label": "suspect"}]}
    file.write_text(json.dumps(record))
    with pytest.raises(LegalNerError, match="Only predictions may"):
        read_gold(file)
    record["entities"][0]["start_idx"] = 0
    file.write_text(json.dumps(record))
    assert '"start" is missing' in command("evaluate", write_documents(tmp_path / "g"), file)[2]


def test_the_row_says_that_strings_were_placed_and_stores_none(command, tmp_path):
    submit(host(tmp_path), "offsets")
    command("leaderboard", "submit", quoting(tmp_path / "a.json"), "--track=mine", "--name=llm")
    assert command("leaderboard", "rebuild", "--track", "mine")[0] == 0
    rows = json.loads(shown(command, "json"))
    assert [(r["from_strings"], r["absent_strings"]) for r in rows] == [(False, None), (True, 1)]
    for form, mark in {"text": "†", "markdown": "†", "latex": r"\dag{}"}.items():
        assert shown(command, form).count(mark) == 2  # On the row, and in the caption.
    assert "撬棍".encode() not in database_file().read_bytes()


def test_the_page_shows_runs_and_strings_in_every_section(command, tmp_path):
    runs = ([d.entities for d in missing(range(n))] for n in (10, 20))
    submissions.submit(host(tmp_path), "twice", *runs)
    command("leaderboard", "submit", quoting(tmp_path / "a.json"), "--track=mine", "--name=llm")
    app = opened(track="mine")
    rows = [(row[1], *row[3:5]) for row in component_data(app, "scores")["rows"]]
    assert rows == [("llm #2 †", "", 1), ("twice #1", "± 3.35", 2)]
    choice(app.button_group, "section").set_value("duel").run()
    assert "A is significantly better" in words(app)
    choice(app.button_group, "section").set_value("mistakes").run()
    assert "not in the text" in component_data(app, "errors")
    choice(app.selectbox, "erring").select(1).run()
    choice(app.selectbox, "run").select(2).run()
    assert "Errors that match: 20" in words(app)


def test_a_leaderboard_folder_of_version_2_opens_whole(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).with_name("released") / "leaderboard-2", tmp_path / "l")
    monkeypatch.setenv("LEGAL_NER_LEADERBOARD", str(folder))
    with closing(sqlite3.connect(database_file())) as database:
        database.executescript((folder / "submissions.sql").read_text("utf-8"))
    for rescore in (False, True):
        rows = {
            e.title: (e.origin, e.report.strict.f1_in_words(1), e.result.absent_strings)
            for e in open_board(track_named("kept"), rescore=rescore).entries
        }
        assert rows == {
            "ours": ("built-in", "90.0 ± 14.1", None),
            "甲队 #1": ("self-reported", "90.0 ± 14.1", None),
            "strings #2": ("self-reported", "92.3", 1),
        }
