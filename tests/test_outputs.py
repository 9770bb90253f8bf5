"""What the commands write, where they refuse to, and in which language they say so."""

import csv
import io
import json
import re
import sys
from pathlib import Path

import docx
import openpyxl
import pyarrow.parquet as pq
import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.archive import batches
from legal_ner_core.cli import offences, running
from legal_ner_core.formats import exports, word
from legal_ner_core.formats.files import write_bytes
from tests.fiction import DOCUMENTS, write_documents
from tests.test_court_files import saved
from tests.test_many_documents import as_csv

TEXT = DOCUMENTS[0].text


@pytest.fixture
def case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, "utf-8")
    return Path("a.txt")


@pytest.fixture
def extract(command, tiny_checkpoint):
    return lambda *arguments: command("extract", *arguments, "--model", tiny_checkpoint("ddate"))


def test_columns_pass_through_from_every_file(extract, case, monkeypatch):
    monkeypatch.setattr(batches, "CHARACTERS", 1)
    Path("b.csv").write_bytes(as_csv([["label", "正文", "案号"], ["=1", TEXT, "007"]]))
    lines = extract(case, "b.csv")[1].splitlines()
    assert [json.loads(line).get("columns") for line in lines] == [
        None,
        {"label": "=1", "案号": "007"},
    ]
    for name in ("o.csv", "o.xlsx", "o.parquet"):
        assert extract(case, "b.csv", "--output", name)[0] == 0
    first, *_, last = csv.DictReader(Path("o.csv").read_text("utf-8-sig").splitlines())
    assert (first["案号"], last["案号"], last["label (2)"]) == ("", "007", "'=1")
    assert list(openpyxl.load_workbook("o.xlsx").active.values)[-1][-2:] == ("=1", "007")
    assert pq.read_table("o.parquet")["案号"].to_pylist() == [None, "007"]


@pytest.fixture
def quick(command, bundled, monkeypatch):
    """A command that reads everything with CaseNER-fast."""
    for module in (offences, running):
        monkeypatch.setattr(module, "loader", lambda *_: lambda domain: bundled("casener-fast"))
    return command


def test_a_table_of_two_cases_gives_two_results_with_their_columns(quick, case):
    thefts = [f"2021年3月5日，被告人邵青窃得贺岚的现金{yuan}元。" for yuan in (300, 800)]
    Path("b.csv").write_bytes(
        as_csv([["指控", "查明", "卷号"], [TEXT, thefts[0], "007"], [TEXT, thefts[1], "008"]])
    )
    assert "Choose one with --column" in quick("offences", "b.csv")[2]
    chosen = ("b.csv", "--column", "查明")
    found = [json.loads(line) for line in quick("offences", *chosen, "--json")[1].splitlines()]
    assert [(each["total"], each["columns"]["卷号"]) for each in found] == [
        ("300", "007"),
        ("800", "008"),
    ]
    for name in ("offences", "record"):
        quick(name, *chosen, "--output", "o.csv")
        rows = csv.DictReader(Path("o.csv").read_text("utf-8-sig").splitlines())
        assert [row["卷号"] for row in rows] == ["007", "008"]
    quick("record", *chosen, "--output", "o.parquet")
    assert pq.read_table("o.parquet")["卷号"].to_pylist() == ["007", "008"]


def test_the_table_of_offences_speaks_chinese(quick, case, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_LANGUAGE", "zh")
    printed = quick("offences", case)[1]
    assert "既遂合计（元）：" in printed
    assert not re.search("[a-z]", printed.removeprefix("a.txt"))


@pytest.mark.parametrize(
    ("arguments", "formats"),
    [
        (["extract", "--output", "original.docx"], ".jsonl, .csv, .xlsx, .parquet"),
        (["extract", "--output", "o.XLS"], ".jsonl, .csv, .xlsx, .parquet"),
        (["extract", "--format", "csv", "--output", "o.xlsx"], ".csv"),
        (["redact", "--output", "draft.pdf"], ".txt, .docx"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(arguments, formats, command, case):
    status, _, message = command(*arguments, case)
    assert (status, f"Use one of: {formats}." in message, list(Path().iterdir())) == (
        1,
        True,
        [case],
    )


def test_a_read_only_output_is_left_alone(extract, case):
    (output := Path("o.jsonl")).write_text("mine")
    output.chmod(0o444)
    status, _, message = extract(case, "--output", output)
    assert (status, "read-only" in message, output.read_text()) == (1, True, "mine")


def test_standard_input_is_never_overwritten(command, case, monkeypatch):
    with case.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        status, _, message = command("redact", "-", "--output", case)
    assert (status, "also an input" in message, case.read_text("utf-8")) == (1, True, TEXT)


def test_a_private_file_stays_private(extract, case):
    (output := Path("o.jsonl")).touch(0o600)
    extract(case, "--output", output)
    assert (bool(output.read_bytes()), output.stat().st_mode & 0o777) == (True, 0o600)
    write_bytes(output, b"new")
    assert (output.read_bytes(), output.stat().st_mode & 0o777) == (b"new", 0o600)


def locked(*_, **__):
    """As Windows answers for a file that Excel shows."""
    raise PermissionError(13, "Access is denied")


def test_the_work_is_kept_if_the_output_was_opened_meanwhile(case, monkeypatch):
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(LegalNerError, match=r"close it first.*a \(2\).txt"):
        write_bytes(case, b"new")
    assert (case.read_text("utf-8"), Path("a (2).txt").read_bytes()) == (TEXT, b"new")


def test_an_open_output_is_refused_before_the_work(command, case, monkeypatch):
    Path("o.xlsx").touch()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert "close it first" in command("offences", case, "--output", "o.xlsx")[2]


def test_a_column_is_as_wide_as_its_chinese():
    content = exports.to_workbook(
        {"a": [["a", "b", "c"], ["临溪县人民法院", "abcdefg", "某" * 999]]}
    )
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    chinese, latin, long = (sheet.column_dimensions[letter].width for letter in "ABC")
    assert latin < 14 < chinese < long < 60
    assert sheet["C2"].alignment.wrap_text
    assert 390 < sheet.row_dimensions[2].height < 409


def test_the_commands_speak_the_systems_language(command, case, monkeypatch):
    for variable in ("LEGAL_NER_LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    gold = write_documents(Path("gold.jsonl"))
    scores = command("evaluate", gold, gold, "--train", gold, "--against", gold)[1]
    assert all(word in scores for word in ("精确率", "犯罪嫌疑人", "见过"))
    assert "precision" in command("evaluate", gold, gold, "--json")[1]
    assert command("extract", "b.txt")[2] == "legal-ner: b.txt：没有这个文件或文件夹。\n"
    monkeypatch.setenv("LEGAL_NER_LANGUAGE", "en")
    assert "No such file" in command("extract", "b.txt")[2]


def test_a_mistake_on_the_command_line_is_named_in_chinese(command, monkeypatch, capsysbinary):
    monkeypatch.setenv("LEGAL_NER_LANGUAGE", "zh")
    with pytest.raises(SystemExit):
        command("extract", "a.txt", "--format", "xls")
    assert "参数 --format 不能是 'xls'。可选的有：" in capsysbinary.readouterr().err.decode()


@pytest.mark.parametrize(("landscape", "size"), [(False, [210, 297]), (True, [297, 210])])
def test_a_word_file_is_a4_in_chinese_fonts(landscape, size):
    file = docx.Document(io.BytesIO(saved(word.new_file(landscape=landscape))))
    page = file.sections[0]
    assert [round(page.page_width.mm), round(page.page_height.mm)] == size
    assert set(file.styles.element.xpath("//w:rFonts/@w:eastAsia")) == {"仿宋", "黑体"}
    assert "ja-JP" not in file.settings.element.xml
