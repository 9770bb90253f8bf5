import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest

from tests.fiction import DOCUMENTS, write_documents

TEXT = DOCUMENTS[0].text


@pytest.fixture
def extract(command, tiny_checkpoint):
    return lambda *arguments: command("extract", *arguments, "--model", tiny_checkpoint("ddate"))


@pytest.mark.parametrize("form", ["jsonl", "cail"])
def test_a_batch_comes_out_in_a_form_that_evaluate_reads(form, extract, command, tmp_path):
    gold, output = write_documents(tmp_path / "gold.jsonl"), tmp_path / "new" / "found.json"
    assert extract(gold, "--format", form, "--output", output) == (0, "", "")
    assert json.loads(command("evaluate", gold, output, "--json")[1])["strict"]["f1"] == 100


def test_standard_input(extract, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(f"🙂\r\n{TEXT}".encode("gb18030")))
    )
    rows = list(csv.reader(io.StringIO(extract("-", "--format", "csv")[1])))
    assert ["stdin", "6", "8", "suspect", "邵青"] in [row[:5] for row in rows]


def test_the_outputs_suffix_chooses_a_workbook(extract, tmp_path):
    extract(write_documents(tmp_path / "cases.jsonl"), "--output", tmp_path / "found.xlsx")
    assert openpyxl.load_workbook(tmp_path / "found.xlsx").active["E2"].value == "邵青"


def test_a_bad_input_is_named_and_stops_no_other(extract, tmp_path):
    batch = [{"id": "good", "text": TEXT}, {"id": "empty", "text": " "}]
    (tmp_path / "batch.jsonl").write_text("\n".join(map(json.dumps, batch)))
    (tmp_path / "english.txt").write_text("No Chinese here.")
    names = ["english.txt", "absent.txt", "batch.jsonl"]
    status, output, message = extract(*(tmp_path / name for name in names))
    assert status == 1
    assert json.loads(output)["id"] == "good"
    english, absent, empty = message.splitlines()
    assert "english.txt: The text has no Chinese" in english
    assert "absent.txt: No such file" in absent
    assert "batch.jsonl, id empty: The text is blank" in empty


def test_an_input_is_never_overwritten(extract, tmp_path):
    path = write_documents(tmp_path / "gold.jsonl")
    before = path.read_bytes()
    assert extract(path, "--output", path)[0] == 1
    assert path.read_bytes() == before


def test_help_and_scoring_import_neither_torch_nor_streamlit(tmp_path):
    gold = str(write_documents(tmp_path / "gold.jsonl"))
    for arguments in (["--help"], ["evaluate", gold, gold]):
        traced = [sys.executable, "-X", "importtime", "-m", "legal_ner_core", *arguments]
        imports = subprocess.run(traced, capture_output=True, text=True, check=True).stderr.split()
        assert "legal_ner_core.cli" in imports
        assert not {"torch", "streamlit"} & set(imports)


def test_a_page_number_in_a_batch_of_sentences_keeps_its_id(extract, tmp_path):
    batch = [{"id": "good", "text": TEXT}, {"id": "page", "text": "- 2 -"}]
    (tmp_path / "batch.jsonl").write_text("\n".join(map(json.dumps, batch)))
    status, output, _ = extract(tmp_path / "batch.jsonl")
    assert (status, json.loads(output.splitlines()[1])) == (0, batch[1] | {"entities": []})


def test_a_folder_is_read_at_any_depth_without_words_locks(extract, tmp_path):
    (tmp_path / "2021").mkdir()
    for name in ("a.txt", "2021/b.txt", "~$a.docx", ".hidden"):
        (tmp_path / name).write_text(TEXT, "utf-8")
    status, output, _ = extract(tmp_path)
    names = [json.loads(line)["id"] for line in output.splitlines()]
    assert (status, names) == (0, [str(tmp_path / "2021/b.txt"), str(tmp_path / "a.txt")])


def test_a_text_of_another_domain_is_pointed_out(extract, tmp_path):
    (tmp_path / "a.txt").write_text("原告温禾称茶叶不符合食品安全标准。", "utf-8")
    assert "--domain food" in extract(tmp_path / "a.txt")[2]
