import hashlib

import pytest

from legal_ner_core.document import outermost
from legal_ner_core.formats import exports
from legal_ner_core.formats.public_sets import CAILIE, DRUGS
from legal_ner_core.formats.reading import read_gold
from tests.fiction import labelled
from tests.needs import or_lacking
from tests.servers import Handler, free_port, serving

# The first line repeats the last, which is in the test split.
LINES = [labelled(f"第{n or 249}次，[邵青|suspect]逃走。", str(n)) for n in range(250)]
CONTENT = exports.to_jsonl(exports.cail_record(line, ["suspect"]) for line in LINES)


class Mirror(Handler):
    def do_GET(self):
        self.reply(CONTENT if self.path.startswith("/right") else b"<html>Please log in</html>")


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_DATA", str(tmp_path / "data"))
    for public in (CAILIE, DRUGS):
        hashes = dict.fromkeys(public.sha256, hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setattr(public, "sha256", hashes)
    with serving(Mirror) as url:
        yield url


def test_fetches_once_splits_and_exports(mirror, command, tmp_path):
    assert command("data", "--url", f"{mirror}/right")[0] == 0
    assert command("data", "--url", f"{mirror}/wrong", "--output", tmp_path)[0] == 0
    for name, numbers in {"train": (1, 200), "dev": (200, 225), "test": (225, 250)}.items():
        documents = read_gold(tmp_path / f"{name}.jsonl").documents
        assert [(int(d.id), int(d.block)) for d in documents] == [
            (n, n // 25) for n in range(*numbers)
        ]


def test_a_wrong_hash_stores_nothing(mirror, command, tmp_path):
    status, _, message = command("data", "--url", f"{mirror}/wrong")
    assert (status, "SHA-256 differs" in message) == (1, True)
    assert not (tmp_path / "data").exists()


def test_without_a_connection_it_says_where_to_put_the_file(mirror, command, tmp_path):
    status, _, message = command("data", "--url", f"http://127.0.0.1:{free_port()}/")
    assert (status, str(tmp_path / "data" / "cailie" / "xxcq_mid.json") in message) == (1, True)


def test_with_no_name_it_fetches_both_sets_and_only_cailie_must_come(
    mirror, command, tmp_path, monkeypatch
):
    monkeypatch.setattr(CAILIE, "url", f"{mirror}/right")
    monkeypatch.setattr(DRUGS, "url", f"{mirror}/wrong")
    status, _, message = command("data")
    assert (status, "is not CAIL 2022" in message) == (0, True)
    assert command("data", "drugs")[0] == 1
    monkeypatch.setattr(DRUGS, "url", f"{mirror}/right")
    assert command("data")[0] == 0
    assert {f.name for f in (tmp_path / "data" / "drugs").iterdir()} == {"train.json", "test.json"}


def test_the_real_split_of_the_drug_set():
    with or_lacking():
        split = DRUGS.load()
    assert {name: len(part) for name, part in split.items()} == {
        "train": 1215,
        "dev": 175,
        "test": 353,
    }
    labels = [entity.label for document in split["test"] for entity in document.entities]
    assert (len(labels), set(labels)) == (3812, {"person", "place", "time", "drug", "weight"})


def test_the_real_split(cailie_split):
    sizes = {
        name: (
            len(part),
            sum(len(d.entities) for d in part),
            sum(len(outermost(d.entities)) for d in part),
        )
        for name, part in cailie_split.items()
    }
    assert sizes == {
        "train": (4194, 21143, 20262),
        "dev": (525, 2830, 2729),
        "test": (522, 2682, 2572),
    }
