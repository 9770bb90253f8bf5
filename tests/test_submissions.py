"""What is stored, what is refused, and what survives."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.document import Document
from legal_ner_core.leaderboard import results, submissions
from legal_ner_core.leaderboard.board import open_board
from legal_ner_core.leaderboard.checks import checked_predictions
from legal_ner_core.leaderboard.database import database_file
from legal_ner_core.leaderboard.hosting import add_track
from legal_ner_core.leaderboard.tracks import track_named
from tests.boards import GOLD, host, missing, submit
from tests.fiction import keys, write_documents


@pytest.fixture
def track(empty_leaderboard, tmp_path):
    return host(tmp_path)


def wait(monkeypatch, hours):
    later = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: later)


def f1s(track):
    return {entry.title: entry.report.strict.micro.f1 for entry in open_board(track).entries}


def test_a_file_as_people_save_it_is_accepted(track, command, tmp_path):
    records = [
        {"id": d.id, "entities": [vars(e) | {"label": e.label.upper()} for e in d.entities]}
        for d in reversed(GOLD)
    ]
    lines = "\r\n\r\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    file = tmp_path / "结果(1).json"
    for content in (lines.encode("utf-8-sig"), lines.encode("gbk"), json.dumps(records).encode()):
        file.write_bytes(content)
        status, output, _ = command(
            "leaderboard", "submit", file, "--name", "甲", "--track", "mine"
        )
        assert (status, "Stored as #1." in output) == (0, True)
    assert f1s(track) == {"甲 #1": 100}


@pytest.mark.parametrize(
    "written", [lambda e: list(e.key), lambda e: {"start": e.start, "end": e.end, "type": e.label}]
)
def test_entities_as_other_tools_write_them_are_accepted(written, track):
    content = json.dumps([{"id": d.id, "entities": list(map(written, d.entities))} for d in GOLD])
    found, _ = checked_predictions(content.encode(), "mine.json", track)
    assert list(map(keys, found)) == [keys(document.entities) for document in GOLD]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("right", "wrong", "english", "chinese"),
    [
        ('"tool"', '"tool",', "a comma stands before", "多了一个逗号"),
        ('"tool"', "tool", "not valid JSON", "不是有效的 JSON"),
        ('"start": 1', '"start": "one"', "an entity cannot be read", "有实体无法读取"),
    ],
)
def test_one_bad_record_gives_one_fault_on_its_line(indent, right, wrong, english, chinese, track):
    records = [{"id": document.id, "entities": []} for document in GOLD]
    records[6]["entities"] = [{"start": 1, "end": 2, "label": "tool"}]
    content = json.dumps(records, indent=2) if indent else "\n".join(map(json.dumps, records))
    place = content.index(right if right == '"tool"' else '"s6"')
    line = content[:place].count("\n") + 1 - bool(indent and right != '"tool"')
    with pytest.raises(LegalNerError) as refusal:
        checked_predictions(content.replace(right, wrong).encode(), "mine.json", track)
    _, fault = str(refusal.value).splitlines()
    assert (fault.split(":")[0].strip(), english in fault) == (f"line {line}", True)
    assert chinese in refusal.value.chinese


def test_what_extract_gives_for_a_track_can_be_submitted(empty_leaderboard, command, tmp_path):
    scraps = [
        Document(f"x{n}", text) for n, text in enumerate(["doc_12", "- 3 -", "OPPO R15", "……"])
    ]
    host(tmp_path, gold=[*GOLD[:2], *scraps])
    assert command("data", "--track", "mine", "--output", tmp_path)[0] == 0
    found = tmp_path / "found.jsonl"
    status, _, message = command(
        "extract", tmp_path / "texts.jsonl", "--model=ddate", "--output", found
    )
    assert (status, message.count("no model read it")) == (0, 2)
    assert command("leaderboard", "submit", found, "--track", "mine", "--name", "a")[0] == 0


def test_the_template_is_valid_and_scores_zero(track):
    found, _ = checked_predictions(track.downloads()["template.jsonl"], "template.jsonl", track)
    submissions.submit(track, "empty", found)
    assert f1s(track) == {"empty #1": 0}


def test_faults_are_listed_in_both_languages_and_nothing_is_stored(track, command, tmp_path):
    documents = GOLD[:-1]
    documents[6] = replace(GOLD[6], entities=(replace(GOLD[6].entities[0], label="[PAD]"),))
    file = write_documents(tmp_path / "bad.jsonl", documents)
    status, _, message = command("leaderboard", "submit", file, "--name", "a", "--track", "mine")
    assert status == 1
    assert "line 7: the label '[PAD]' is unknown. Use one of" in message
    assert "the id 's39' is missing" in message
    assert not database_file().exists()
    with pytest.raises(LegalNerError) as refusal:
        checked_predictions(file.read_bytes(), "bad.jsonl", track)
    assert "第 7 行：标签 '[PAD]' 不存在" in refusal.value.chinese


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("SBENER", "built-in"),
        (" ｂｅｒｔ crf ", "built-in"),
        ("BERT-BiLSTM-Attention-CRF", "built-in"),
        ("DD\u200bATE", "invisible"),
        (" \t", "a name"),
        ("队" * 65, "64 characters"),
    ],
)
def test_names_that_are_refused(name, cause, track):
    with pytest.raises(LegalNerError, match=cause):
        submit(track, name)


def test_limits_are_named_and_are_settings(track, tmp_path, monkeypatch):
    with pytest.raises(LegalNerError, match=r"20 MB \(LEGAL_NER_MAX_SUBMISSION_MB"):
        checked_predictions(b" " * (20 * 2**20 + 1), "big", track)
    crowded = [replace(GOLD[0], entities=GOLD[0].entities[:1] * 1001), *GOLD[1:]]
    content = write_documents(tmp_path / "crowded.jsonl", crowded).read_bytes()
    with pytest.raises(LegalNerError, match="line 1: it has over 1,000 spans"):
        checked_predictions(content, "crowded", track)
    monkeypatch.setenv("LEGAL_NER_MAX_SUBMISSION_SPANS", "1001")
    assert len(checked_predictions(content, "crowded", track)[0]) == len(GOLD)


def test_twenty_at_once_give_twenty_rows_and_a_double_click_one(track):
    with ThreadPoolExecutor(20) as pool:
        assert len(set(pool.map(lambda n: submit(track, f"team {n}"), range(20)))) == 20
        assert set(pool.map(lambda _: submit(track, "twice"), range(4))) == {21}
    assert len(f1s(track)) == 21


_KILLED = """
import os, signal, sys
from contextlib import contextmanager
from legal_ner_core.cli import main
from legal_ner_core.leaderboard import submissions

@contextmanager
def dying(real=submissions.transaction):
    with real() as database:
        database.execute("PRAGMA cache_size = 1")  # Sends the unfinished row to the disk.
        yield database
        os.kill(os.getpid(), signal.SIGKILL)

submissions.transaction = dying
main(sys.argv[1:])
"""


@pytest.mark.parametrize("before", [[], ["first"]])
def test_a_kill_before_the_commit_leaves_no_trace(before, track, tmp_path):
    for name in before:
        submit(track, name)
    file = write_documents(tmp_path / "good.jsonl", GOLD)
    arguments = ["leaderboard", "submit", file, "--name", "killed", "--track", "mine"]
    assert subprocess.run([sys.executable, "-c", _KILLED, *arguments]).returncode == -signal.SIGKILL
    submit(track, "next")
    assert list(f1s(track)) == [f"{name} #{n}" for n, name in enumerate([*before, "next"], 1)]


def test_corrected_gold_scores_stored_predictions_again(track, tmp_path):
    submit(track, "a", missing(range(40)))
    assert f1s(track) == {"a #1": 80}
    assert f1s(host(tmp_path, gold=missing(range(40)), replacing=True)) == {"a #1": 100}


def test_a_row_keeps_the_origin_that_it_was_submitted_under(track, tmp_path):
    submit(track, "while public")
    submit(host(tmp_path, hidden=True, replacing=True), "while hidden")
    for hidden in (True, False):
        board = open_board(host(tmp_path, hidden=hidden, replacing=True))
        assert [entry.origin for entry in board.entries] == ["self-reported", "blind"]


@pytest.mark.parametrize(
    ("damage", "can_be_mended"),
    [
        ("report = substr(report, 1, 30)", True),
        ("report = CAST(x'ff00' AS TEXT)", True),
        ("submitted_at = 'never'", False),
        ("predictions = '{', scorer_version = 0", False),
        ("predictions = x'ff', report = '{}'", False),
    ],
)
def test_a_damaged_row_is_named_and_the_rest_goes_on(damage, can_be_mended, track, command):
    submit(track, "a")
    submit(track, "b")
    with closing(sqlite3.connect(database_file())) as database, database:
        database.execute(f"UPDATE submissions SET {damage} WHERE id = 1")
    status, output, message = command("leaderboard", "show", "--track", "mine")
    assert (status, "b #2" in output, "a #1" in output) == (0, True, False)
    assert "Submission #1 is damaged" in message
    assert len(open_board(track, rescore=True).entries) == 1 + can_be_mended


def test_a_new_scorer_scores_again_once_the_gold_is_here(track, monkeypatch):
    submit(track, "a")
    monkeypatch.setattr(results, "SCORER_VERSION", 99)
    file = track.checked_file()
    moved = file.rename(file.with_suffix(".away"))
    waiting = open_board(track_named("mine"))
    assert (waiting.entries, waiting.unscored) == ([], 1)
    moved.rename(file)
    assert f1s(track) == {"a #1": 100}
    assert submissions.stored(track)[0].result.scorer_version == 99


def test_rebuild_trusts_only_the_predictions(track, command):
    submit(track, "all")
    submit(track, "some", missing(range(40)))
    with closing(sqlite3.connect(database_file())) as database, database:
        database.execute("UPDATE submissions SET report = (SELECT max(report) FROM submissions)")
    assert len(set(f1s(track).values())) == 1
    assert command("leaderboard", "rebuild", "--track", "mine")[0] == 0
    assert f1s(track) == {"all #1": 100, "some #2": 80}


def test_two_models_that_would_share_a_row_are_refused(track, command):
    models = ("--model", "ours/seed-1", "--model", "theirs/Seed-1")
    status, _, message = command("leaderboard", "rebuild", "--track", "mine", *models)
    assert (status, "ours/seed-1 and theirs/Seed-1" in message) == (1, True)
    assert f1s(track) == {}


def test_a_removed_id_is_not_used_again(track, command):
    assert command("leaderboard", "remove", submit(track, "a"))[0] == 0
    assert submit(track, "b") == 2
    for number in (1, 10**30):
        assert "no submission" in command("leaderboard", "remove", number)[2]


def test_a_hidden_track_has_a_daily_limit_by_name_and_by_address(track, tmp_path, monkeypatch):
    hidden = host(tmp_path, "secret", hidden=True, daily_limit=2)
    submissions.remove(submit(hidden, "team", missing([0]), "visitor 1"))
    second = submit(hidden, "team", missing([1]), "visitor 1")
    assert submit(hidden, "team", missing([1]), "visitor 1") == second
    for name, sender in (("TEAM", "visitor 2"), ("other", "visitor 1"), ("team", None)):
        with pytest.raises(LegalNerError, match=r"is 2 in 24 hours.* 24 h 0 min"):
            submit(hidden, name, sender=sender)
    submit(hidden, "other", sender="visitor 2")
    submit(track, "team", sender="visitor 1")
    wait(monkeypatch, hours=24)
    submit(hidden, "team", sender="visitor 1")
    assert [entry.origin for entry in open_board(hidden).entries] == ["blind"] * 3


def test_only_a_shared_apps_uploads_have_an_hourly_limit(track, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_MAX_UPLOADS_PER_HOUR", "1")
    for name, sender in (("a", "visitor 1"), ("b", "visitor 2"), ("c", None), ("d", None)):
        submit(track, name, sender=sender)
    with pytest.raises(LegalNerError, match="Try again in 60 min"):
        submit(track, "e", sender="visitor 1")
    wait(monkeypatch, hours=1)
    assert submit(track, "e", sender="visitor 1") == 5


def test_a_newer_or_damaged_database_is_named_and_left_alone(track, command):
    submit(track, "a")
    with closing(sqlite3.connect(database_file())) as database:
        database.execute("PRAGMA user_version = 99")
    for content, cause in ((database_file().read_bytes(), "Upgrade"), (b"x" * 999, "restore")):
        database_file().write_bytes(content)
        status, _, message = command("leaderboard", "show", "--track", "mine")
        assert (status, cause in message, database_file().read_bytes()) == (1, True, content)


@pytest.fixture
def version_1(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).with_name("released") / "leaderboard-1", tmp_path / "l")
    monkeypatch.setenv("LEGAL_NER_LEADERBOARD", str(folder))
    with closing(sqlite3.connect(database_file())) as database:
        database.executescript((folder / "submissions.sql").read_text("utf-8"))
    return track_named("kept")


@pytest.mark.parametrize(("hidden", "origin"), [(False, "self-reported"), (True, "blind")])
def test_a_row_of_version_1_keeps_the_origin_that_it_showed(hidden, origin, version_1):
    version_1.manifest.model_copy(update={"hidden": hidden}).write(version_1.folder / "track.json")
    gold = version_1.gold
    changed = add_track("kept", gold, None, hidden=not hidden, daily_limit=None, replacing=True)
    assert [each.origin for each in submissions.stored(changed)] == [origin]


def test_a_leaderboard_folder_of_version_1_opens_whole(version_1):
    for rescore in (False, True):
        board = open_board(track_named("kept"), rescore=rescore)
        scores = {entry.title: entry.report.strict.micro.f1 for entry in board.entries}
        assert scores == {"ours": 100, "甲队 #1": 80}
