"""`extract` on more documents than make one batch: streaming, formats, kills and clusters."""

import csv
import json
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pyarrow.parquet as pq
import pytest

from legal_ner_core.archive import batches, tasks
from legal_ner_core.archive.ledger import writing
from legal_ner_core.formats import batches as batch_files
from legal_ner_core.formats import streaming
from legal_ner_core.judgment.kinds import KINDS
from legal_ner_core.models.storage.sources import named_sources
from tests.clusters import ray_cluster
from tests.fiction import DOCUMENTS
from tests.judgments import CIVIL, THEFT
from tests.servers import LEGAL_NER, free_port

RECORDS = [{"id": str(n), "text": f"第{n}次，{DOCUMENTS[n % 4].text}"} for n in range(30)]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]


@pytest.fixture
def extract(command, tiny_checkpoint, monkeypatch):
    monkeypatch.setattr(batches, "CHARACTERS", 100)
    monkeypatch.setattr(batch_files, "BLOCK_BYTES", 300)
    return lambda *arguments: command("extract", "--model", tiny_checkpoint("ddate"), *arguments)


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "archive.jsonl").write_text("\n".join(LINES), "utf-8")
    return tmp_path / "archive.jsonl"


@pytest.fixture
def reads(monkeypatch):
    """The ids that the model has read. Reading `reads.stop_at` is like pressing Ctrl+C."""

    class Reads(list):
        stop_at = None

    def find(domain, load, batch):
        if ids.stop_at in (document.id for document in batch):
            raise KeyboardInterrupt
        ids.extend(document.id for document in batch)
        return entities(domain, load, batch)

    ids, entities = Reads(), tasks.entities
    monkeypatch.setattr(tasks, "entities", find)
    return ids


@pytest.mark.parametrize(
    "content",
    [
        "\r\n\r\n".join(LINES).encode("utf-8-sig"),
        "\n".join(LINES).encode("gbk"),
        "\r\n".join(LINES).encode("utf-16"),
        "[\n{}\n]".format(",\n".join(LINES)).encode(),
        json.dumps(RECORDS, indent=0).encode(),
    ],
    ids=["bom", "gbk", "utf-16", "array", "spread"],
)
def test_a_batch_reads_alike_however_it_was_saved(content, extract, archive, tmp_path):
    (tmp_path / "saved.jsonl").write_bytes(content)
    assert extract(tmp_path / "saved.jsonl") == extract(archive)


def test_a_bad_line_is_named_and_costs_no_other(extract, archive):
    archive.write_text("\n".join([*LINES[:20], '{"id": "cut', '{"id": 7}', *LINES[20:]]), "utf-8")
    status, output, message = extract(archive)
    assert [json.loads(line)["id"] for line in output.splitlines()] == [r["id"] for r in RECORDS]
    cut, textless = message.splitlines()
    assert "line 21: this is not valid JSON" in cut
    assert (status, 'line 22: "text" is missing' in textless) == (1, True)


def test_a_file_is_not_read_ahead_of_its_documents(archive, monkeypatch):
    monkeypatch.setattr(batch_files, "BLOCK_BYTES", 300)
    sizes = []
    documents = streaming.stream(str(archive), sizes.append)
    assert (next(documents).id, sum(sizes) < 450) == ("0", True)
    assert (len(list(documents)), sum(sizes)) == (29, archive.stat().st_size)


def test_parquet_and_csv_hold_what_jsonl_does(extract, archive, tmp_path):
    records = [json.loads(line) for line in extract(archive)[1].splitlines()]
    for name in ("found.parquet", "found.csv"):
        assert extract(archive, "--output", tmp_path / name)[0] == 0
    assert pq.read_table(tmp_path / "found.parquet").drop_columns("block").to_pylist() == records
    rows = csv.DictReader((tmp_path / "found.csv").read_text("utf-8-sig").splitlines())
    found = [(record["id"], entity["text"]) for record in records for entity in record["entities"]]
    assert [(row["id"], row["text"]) for row in rows] == found != []


def test_half_an_emoji_keeps_its_place_in_parquet(extract, archive, tmp_path):
    archive.write_text(json.dumps({"id": "1", "text": f"\ud83d{DOCUMENTS[0].text}"}))
    extract(archive, "--output", tmp_path / "found.parquet")
    (record,) = pq.read_table(tmp_path / "found.parquet").to_pylist()
    assert record["text"] == f"\ufffd{DOCUMENTS[0].text}"


def test_a_stopped_run_resumes_and_reads_nothing_twice(extract, archive, reads, tmp_path):
    output = tmp_path / "found.jsonl"
    output.write_text("an earlier result")
    reads.stop_at = "20"
    assert extract(archive, "--output", output)[0] == 130
    assert (output.read_text(), len(reads) > 10) == ("an earlier result", True)
    reads.stop_at = None
    assert extract(archive, "--output", output) == (0, "", f"Resuming {output}.\n")
    assert reads == [record["id"] for record in RECORDS]
    assert output.read_text("utf-8") == extract(archive)[1]
    assert sorted(tmp_path.iterdir()) == [archive, output]


def test_another_models_progress_is_not_used(extract, archive, reads, tiny_checkpoint, tmp_path):
    output = tmp_path / "found.jsonl"
    reads.stop_at = "20"
    extract(archive, "--output", output, "--model", tiny_checkpoint("bocner"))
    reads.stop_at = None
    extract(archive, "--output", output)
    assert output.read_text("utf-8") == extract(archive)[1]


@pytest.mark.parametrize(
    ("damage", "is_named"),
    [
        ("UPDATE found SET spans = substr(spans, 1, 9) WHERE rowid = 1", True),
        ("UPDATE found SET spans = replace(spans, '[[[', '[[[1') WHERE rowid = 1", True),
        ("DROP TABLE checks; UPDATE found SET spans = '[[1]]' WHERE rowid = 1", True),
        ("DROP TABLE checks", False),  # As the first release left it.
        (None, True),
    ],
)
def test_damaged_progress_is_named_and_read_again(damage, is_named, extract, archive, reads):
    output = archive.with_name("found.jsonl")
    reads.stop_at = "20"
    extract(archive, "--output", output)
    reads.stop_at = None
    file = archive.with_name(".found.jsonl.unfinished") / "found-v1.sqlite"
    if damage:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(damage)
    else:
        file.write_bytes(b"junk" * 2000)
    status, _, message = extract(archive, "--output", output)
    assert (status, "is damaged" in message, reads.count("0") > 1) == (0, is_named, is_named)
    assert output.read_text("utf-8") == extract(archive)[1]


def test_two_runs_cannot_share_an_output(extract, archive, tmp_path):
    with writing(tmp_path / "found.jsonl", "a model"):
        assert "Another run" in extract(archive, "--output", tmp_path / "found.jsonl")[2]


@pytest.fixture
def large(tmp_path, tiny_checkpoint, command):
    """The arguments for a run of several real batches, and the output that it should give."""
    texts = ["".join(f"第{n}之{m}次，{DOCUMENTS[0].text}" for m in range(200)) for n in range(40)]
    lines = (json.dumps({"id": n, "text": text}) for n, text in enumerate(texts))
    (tmp_path / "large.jsonl").write_text("\n".join(lines))
    arguments = ["extract", tmp_path / "large.jsonl", "--model", tiny_checkpoint("ddate")]
    return [*LEGAL_NER, *arguments, "--output", tmp_path / "found.jsonl"], command(*arguments)[1]


def wait_for(condition, process):
    while not (result := condition()):
        assert process.poll() is None
        time.sleep(0.01)
    return result


def test_a_killed_run_neither_loses_nor_repeats(large, tmp_path):
    arguments, expected = large
    folder = tmp_path / ".found.jsonl.unfinished"
    with subprocess.Popen(arguments) as process:
        wait_for(lambda: any(file.stat().st_size for file in folder.glob("output")), process)
        process.kill()
    with closing(sqlite3.connect(folder / "found-v1.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM found").fetchone() > (0,)
    assert not (tmp_path / "found.jsonl").exists()
    subprocess.run(arguments, check=True)
    assert (tmp_path / "found.jsonl").read_text("utf-8") == expected


@pytest.fixture(scope="module")
def cluster(tiny_checkpoint, tmp_path_factory):
    """A tiny model is the best of every domain, on its workers and here."""
    tiny = {"folder": str(tiny_checkpoint("ddate"))}
    domains = {domain: dict.fromkeys(named_sources(domain), tiny) for domain in KINDS}
    sources = tmp_path_factory.mktemp("cluster") / "sources.json"
    sources.write_text(json.dumps({"format_version": 1, "domains": domains}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEGAL_NER_SOURCES", str(sources))
        with ray_cluster() as running:
            yield running


def test_a_cluster_gives_the_same_output_though_a_worker_dies(cluster, large, tmp_path):
    arguments, expected = large
    with subprocess.Popen([*arguments, "--ray", cluster.address], env=cluster.env) as process:
        os.kill(wait_for(lambda: cluster.workers("ray::Map(_read)"), process)[0], signal.SIGKILL)
    assert process.returncode == 0
    assert (tmp_path / "found.jsonl").read_text("utf-8") == expected


def test_a_cluster_gives_the_same_records(cluster, command, tmp_path):
    (tmp_path / "case.txt").write_text(THEFT + CIVIL, "utf-8")
    arguments = ["record", tmp_path / "case.txt", "--json"]
    run = [*LEGAL_NER, *arguments, "--ray", cluster.address]
    output = subprocess.run(run, env=cluster.env, check=True, capture_output=True).stdout
    assert (output.decode(), len(output.splitlines())) == (command(*arguments)[1], 2)


def test_an_address_without_a_cluster_is_refused(extract, archive):
    for address in ("local", f"127.0.0.1:{free_port()}"):
        status, _, message = extract(archive, "--ray", address)
        assert (status, f"Nothing answers at {address}" in message) == (1, True)
