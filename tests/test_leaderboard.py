"""Tracks, ranks and tables."""

import csv
import io
import json
from dataclasses import replace
from random import Random

import pytest

from benchmarks import feature_crf, spacy_ner
from legal_ner_core import paths
from legal_ner_core.document import outermost
from legal_ner_core.domains import DOMAINS
from legal_ner_core.evaluation.report import evaluate, gap, standings
from legal_ner_core.leaderboard import built_in, results, table
from legal_ner_core.leaderboard.board import open_board
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.inference import find_entities
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.models.titles import TITLES
from legal_ner_core.training.splits import Split
from tests.boards import GOLD, host, missing, submit
from tests.fiction import DOCUMENTS, keys, write_documents
from tests.needs import or_lacking

pytestmark = pytest.mark.usefixtures("empty_leaderboard")

BUNDLED = sorted(folder.name for folder in paths.TRACKS.iterdir() if folder.is_dir())


def shown(command, form, track="mine"):
    status, output, _ = command("leaderboard", "show", "--track", track, "--format", form)
    assert status == 0
    return output


def test_a_rank_counts_only_significantly_better_systems(command, tmp_path):
    track = host(tmp_path)
    for name, numbers in {"poor": range(30), "near": [0], "best": [], "worst": range(40)}.items():
        submit(track, name, missing(numbers))
    rows = json.loads(shown(command, "json"))
    assert [(row["rank"], row["place"], row["tied_with"], row["system"]) for row in rows] == [
        (1, 1, "2", "best #3"),
        (1, 2, "1", "near #2"),
        (3, 3, "", "poor #1"),
        (4, 4, "", "worst #4"),
    ]


def test_places_only_rise_and_ties_are_those_of_the_paired_test():
    ranking = open_board(track_named("cailie-test")).ranked("strict")
    assert [placing.place for _, placing in ranking] == list(range(1, len(ranking) + 1))
    for entry, placing in ranking[::4]:
        gaps = {p.place: gap(entry.report.strict, other.report.strict) for other, p in ranking}
        tied = {place for place, each in gaps.items() if not each.distinguishable}
        assert placing.tied_with == tied - {placing.place}
    assert table.in_runs({5, 1, 2, 3, 8, 9}) == "1–3, 5, 8–9"


def test_rows_say_whose_they_are_and_how_they_were_trained(command):
    kinds = {r["system"]: r["kind"] for r in json.loads(shown(command, "json", "cailie-test"))}
    assert [kinds[name] for name in ("SBENER", "spaCy", "CaseNER")] == ["paper", "baseline", "ours"]
    for form in ("text", "markdown", "latex"):
        assert "briefly trained on a CPU" in shown(command, form, "cailie-test")


@pytest.mark.parametrize(("blocks", "warned"), [(1, True), (9, True), (10, False)])
def test_too_few_blocks_to_rank_are_warned_of(blocks, warned, command, tmp_path):
    gold = [replace(document, block=f"case {n % blocks}") for n, document in enumerate(GOLD)]
    file = write_documents(tmp_path / "gold.jsonl", gold)
    message = command("leaderboard", "add-track", "mine", file, "--labelled-by", "us")[2]
    submit(track_named("mine"), "a")
    assert ("too few" in message, "too few" in shown(command, "text")) == (warned, warned)


def test_long_names_keep_their_ends_and_a_long_table_has_pages(command, tmp_path):
    track = host(tmp_path, gold=GOLD[:2])
    names = [f"University-of-Linxi-legal-language-group-seed-{n}" for n in range(40)]
    for name in [*names, "临溪大学法律人工智能实验室第二小组最终版本"]:
        submit(track, name, GOLD[:2])
    latex = shown(command, "latex")
    assert r"& University-…oup-seed-39 \#40 &" in latex
    assert r"& 临溪大学法…组最终版本 \#41 &" in latex
    assert latex.count(r"\begin{table}") == 2
    assert f"{names[39]} #40" in shown(command, "csv")


@pytest.mark.parametrize("seed", range(3))
def test_ranks_and_intervals_agree_with_testing_each_pair(seed):
    random = Random(seed)
    lost = (missing(random.sample(range(40), random.randrange(12))) for _ in range(6))
    systems = [evaluate(GOLD, [d.entities for d in each]).strict for each in lost]
    for own, standing in zip(systems, standings(systems), strict=True):
        gaps = [gap(other, own) for other in systems]
        assert standing.rank == 1 + sum(each.distinguishable and each.f1 > 0 for each in gaps)
        assert standing.interval == own.interval


def test_names_stay_text_in_every_download(command, tmp_path):
    track = host(tmp_path)
    for name in ("=1+1", "<img src=x>", r"a|b_\input{c}%"):
        submit(track, name)
    rows = csv.DictReader(io.StringIO(shown(command, "csv").removeprefix("\ufeff")))
    assert [row["system"] for row in rows] == ["'=1+1 #1", "<img src=x> #2", r"a|b_\input{c}% #3"]
    assert r"| \<img src\=x\> \#2 |" in shown(command, "markdown")
    assert r"| a\|b\_\\input\{c\}\% \#3 |" in shown(command, "markdown")
    assert r"& a\textbar{}b\_\textbackslash{}input\{c\}\% \#3 &" in shown(command, "latex")


def test_a_hidden_track_exports_no_gold(command, tmp_path):
    gold = write_documents(tmp_path / "标注.jsonl", GOLD)
    for name, flags, extra in (("open", [], ["gold.jsonl"]), ("盲测", ["--hidden"], [])):
        assert (
            command("leaderboard", "add-track", name, gold, "--labelled-by", "us", *flags)[0] == 0
        )
        assert command("data", "--track", name, "--output", tmp_path / name)[0] == 0
        files = sorted((tmp_path / name).iterdir())
        assert [file.name for file in files] == [*extra, "template.jsonl", "texts.jsonl"]
    assert not any("suspect" in file.read_text("utf-8") for file in files)


@pytest.mark.parametrize(
    ("name", "gold", "flags", "cause"),
    [
        ("../up", GOLD, [], "name takes"),
        ("CAILIE-test", GOLD, ["--replace"], "bundled"),
        ("mine", GOLD, [], "--replace"),
        ("mine", GOLD[1:], ["--replace"], "ids or texts differ"),
        ("new", [replace(GOLD[0], entities=())], [], "no entities"),
        ("new", GOLD, ["--daily-limit", 0], "at least 1"),
    ],
)
def test_tracks_that_are_refused(name, gold, flags, cause, command, tmp_path):
    track = host(tmp_path)
    file = write_documents(tmp_path / "other.jsonl", gold)
    status, _, message = command("leaderboard", "add-track", name, file, "--labelled-by=x", *flags)
    assert (status, cause in message) == (1, True)
    assert track_named("mine") == track


def test_replacing_keeps_every_setting_that_is_not_given(command, tmp_path):
    def settings(gold, *flags):
        file = write_documents(tmp_path / "gold.jsonl", gold)
        assert command("leaderboard", "add-track", "x", file, *flags)[0] == 0
        track = track_named("x")
        about = track.manifest
        return "gold.jsonl" in track.downloads(), about.daily_limit, about.labelled_by

    assert settings(GOLD, "--labelled-by=us", "--hidden", "--daily-limit=1") == (False, 1, "us")
    assert settings(missing([0]), "--replace") == (False, 1, "us")
    assert settings(GOLD, "--replace", "--labelled-by=them") == (False, 1, "them")
    assert settings(GOLD, "--replace", "--public") == (True, 1, "them")
    assert "--labelled-by" in command("leaderboard", "add-track", "y", tmp_path / "gold.jsonl")[2]


@pytest.mark.parametrize("content", [b"{", b"", b'{"format_version": 1}', b'{"format_version": 9}'])
def test_a_broken_track_is_named_and_takes_no_other_with_it(content, command, tmp_path):
    host(tmp_path)
    (host(tmp_path, "bad", hidden=True).folder / "track.json").write_bytes(content)
    status, listed, message = command("leaderboard", "tracks")
    assert (status, "mine" in listed, "cailie-test" in listed) == (1, True, True)
    assert message.startswith("legal-ner: bad: ")
    assert shown(command, "json") == "[]\n"
    assert "track.json" in command("leaderboard", "show", "--track", "bad")[2]
    again = ["add-track", "bad", tmp_path / "gold.jsonl", "--labelled-by=x", "--replace"]
    assert command("leaderboard", *again)[0] == 1  # It would no longer be hidden.


def test_a_damaged_result_is_computed_again(tmp_path):
    built_in.enter(track := host(tmp_path), "ours", [document.entities for document in GOLD])
    (track.folder / "results" / "ours.json").write_text("{")
    assert [entry.report.strict.micro.f1 for entry in open_board(track).entries] == [100]


def test_a_named_model_is_that_of_the_tracks_domain(command, tmp_path):
    host(tmp_path, gold=track_named("ruling-fiction").gold.documents[:40])
    rebuild = ["leaderboard", "rebuild", "--track", "mine", "--model"]
    assert command(*rebuild, "ddate")[0] == 0
    (row,) = json.loads(entered := shown(command, "json"))
    assert (row["system"], row["f1"] > 70) == ("DDATE", True)
    status, _, message = command(*rebuild, paths.CHECKPOINTS / "theft" / "ddate")
    assert (status, "Nothing was entered" in message, shown(command, "json")) == (1, True, entered)


def test_changed_gold_is_noticed_and_can_be_restored(command, tmp_path):
    write_documents(host(tmp_path).checked_file(), missing([0]))
    assert "was changed" in command("data", "--track", "mine", "--output", tmp_path)[2]
    assert len(host(tmp_path, replacing=True).gold.documents[0].entities) == 3


def test_a_host_enters_a_model_as_a_built_in_row(command, tiny_checkpoint, tmp_path):
    host(tmp_path, gold=DOCUMENTS)
    folder = tiny_checkpoint("ddate")
    assert command("leaderboard", "rebuild", "--track", "mine", "--model", folder)[0] == 0
    (row,) = json.loads(shown(command, "json"))
    assert (row["system"], row["origin"], row["f1"]) == (folder.name, "built-in", 100)


@pytest.mark.parametrize("name", BUNDLED)
def test_built_in_results_are_those_of_the_stored_predictions(name):
    track = track_named(name)
    with or_lacking():
        track.checked_file()
    systems = built_in.systems(track)
    domain = track.manifest.domain
    baselines = ["feature-crf", "rules"] if domain in ("ruling", "food") else []
    assert {*named_sources(domain), *baselines} <= set(systems) <= set(TITLES)
    for system in systems:
        scored = results.score(track, *built_in.runs(track, system))
        assert built_in.recorded_result(track, system).model_dump() == scored.model_dump()


def test_built_in_rows_show_without_the_data(command, tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_DATA", str(tmp_path))
    board = open_board(track_named("cailie-test"))
    assert (board.unscored, len(board.entries)) == (0, len(built_in.systems(board.track)))
    assert all(standing.interval for _, standing in board.ranked("flat"))
    message = command("leaderboard", "submit", __file__, "--name", "a")[2]
    assert "legal-ner data" in message
    assert str(tmp_path / "cailie") in message


def test_rebuilding_passes_over_absent_data_unless_it_is_asked_for(command, tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_DATA", str(tmp_path))
    monkeypatch.setattr(paths, "IN_CHECKOUT", False)  # Leaves the bundled records unwritten.
    status, output, message = command("leaderboard", "rebuild")
    assert (status, "theft-fiction" in output, "ruling-test" in message) == (0, True, True)
    assert command("leaderboard", "rebuild", "--track", "ruling-test")[0] == 1


def test_the_fictional_track(command):
    documents = track_named("theft-fiction").gold.documents
    assert len({document.text for document in documents}) >= 200
    assert not any("某" in e.text for d in documents for e in d.entities if e.label == "suspect")
    assert sum(len(outermost(d.entities)) < len(d.entities) for d in documents) >= 40
    assert {e.label for d in documents for e in d.entities} == set(DOMAINS["theft"])
    for form in ("text", "csv", "markdown", "latex"):
        assert "model-labelled" in shown(command, form, "theft-fiction").replace("\\", "")


@pytest.mark.parametrize("baseline", [feature_crf, spacy_ner])
def test_another_librarys_baseline_fits_a_few_sentences(baseline, tmp_path):
    file = tmp_path / "model"
    file.write_bytes(baseline.train(Split(DOCUMENTS * 30, DOCUMENTS, [], "Fiction")))
    found = find_entities(baseline.load(file), [document.text for document in DOCUMENTS])
    assert list(map(keys, found)) == [keys(document.entities) for document in DOCUMENTS]
