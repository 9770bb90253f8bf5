"""Every command and snippet of the manual's main pages runs as printed, on fictional files."""

import json
import re
import runpy
import shlex
import subprocess
from dataclasses import replace
from pathlib import Path

import docx
import pytest

from legal_ner_core import paths
from legal_ner_core.formats import exports
from legal_ner_core.formats.alignment import align
from legal_ner_core.formats.reading import parse_predictions, read_gold
from legal_ner_core.text.tags import to_tags
from legal_ner_core.training import start
from tests.fiction import DOCUMENTS, THREE_THEFTS_TEXT, write_documents
from tests.servers import serving
from tests.stand_in_hub import StandInHub
from tests.test_hub import hub_settings
from tests.test_hub import run as in_a_process

PAGES = ["README.md", "docs/reference.md", "docs/own-data.md"]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def readers_folder(bundled, empty_leaderboard, tmp_path, monkeypatch):
    """The files that the pages name. A page that names another needs it added here."""
    bundled("casener-shared")  # Fetches the encoder, or skips.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEGAL_NER_SOURCES", str(tmp_path / "sources.json"))
    monkeypatch.setattr(start, "FEWEST_STEPS", 1)
    (tmp_path / "cases").mkdir()
    judgment = docx.Document()
    judgment.add_paragraph(THREE_THEFTS_TEXT)
    for name in ("judgment.docx", "cases/judgment.docx"):
        judgment.save(name)
    (tmp_path / "judgment.pdf").write_bytes((paths.ROOT / "tests/files/paged.pdf").read_bytes())
    for name, documents in {"train": DOCUMENTS[:4], "dev": DOCUMENTS[4:]}.items():
        (tmp_path / f"{name}.bio").write_text("\n".join(map(_as_tags, documents)), "utf-8")
    for name, documents in {"export": DOCUMENTS[1:], "test": DOCUMENTS[:1]}.items():
        tasks = [exports.label_studio_task(document) for document in documents]
        (tmp_path / f"{name}.json").write_text(json.dumps(tasks))
    write_documents(tmp_path / "entities.jsonl", [replace(d, id=f"{d.id}.docx") for d in DOCUMENTS])
    quoted = {"id": "1", "entities": {"suspect": ["邵青"]}}
    (tmp_path / "llm.jsonl").write_text(json.dumps(quoted))


def _as_tags(document):
    tags = to_tags(document.entities, len(document.text))
    return "".join(f"{c} {tag}\n" for c, tag in zip(document.text, tags, strict=True))


@pytest.mark.parametrize("page", PAGES)
def test_every_block_runs(page, command, monkeypatch, tmp_path):
    blocks = _BLOCK.findall((paths.ROOT / page).read_text("utf-8"))
    assert blocks
    for language, block in blocks:
        if language == "python":
            exec(block, {})
        elif language == "json":
            _read(block, tmp_path / "example.json")
        else:
            assert language == "sh", block
            for line in block.replace("\\\n", " ").splitlines():
                _run(shlex.split(line, comments=True), command, monkeypatch)


def _read(example, file):
    """An example is gold, or else predictions for the example before it."""
    if '"text": "被告人' in example or '"context"' in example:
        file.write_text(example, "utf-8")
        assert read_gold(file).documents[0].entities
    else:
        assert all(align(read_gold(file), parse_predictions(example, "example")))


def _run(words, command, monkeypatch):
    match words:
        case ["legal-ner", "publish", *_]:  # The Hub's client reads its address on import.
            with serving(StandInHub().handler()) as endpoint:
                result = in_a_process(hub_settings(endpoint, Path("hub").resolve()), *words[1:])
            assert result.returncode == 0, result.stderr
        case ["legal-ner", *arguments]:
            status, _, message = command(*arguments)
            assert status == 0, (words, message)
        case ["python3", "run.py", *arguments]:
            assert _started_by_run_py(arguments, monkeypatch) in (
                ["-m", "pytest"],
                ["-m", "legal_ner_core", "app"],
            )
        case _:
            assert not words, f"This test cannot run {words}."


def _started_by_run_py(arguments, monkeypatch):
    """It would install the project anew, and start the app or these very tests."""
    main, started = runpy.run_path(str(paths.ROOT / "run.py"))["main"], []
    with monkeypatch.context() as patch:
        patch.setitem(main.__globals__, "install", lambda extras: None)
        patch.setattr(subprocess, "call", lambda words, **_: started.extend(words[1:]))
        main(arguments)
    return started
