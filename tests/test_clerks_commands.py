"""`record`, `offences` and `redact`, with the bundled models."""

import json
from functools import partial

import docx
import openpyxl
import pandas as pd
import pytest

from legal_ner_core import LegalNerError, Recognizer, read_judgment, read_judgments, record_table
from legal_ner_core.archive import batches, tasks
from legal_ner_core.domains import MASKING
from legal_ner_core.judgment.kinds import KINDS
from legal_ner_core.models.storage.sources import models_for_judgments
from tests.fiction import THREE_THEFTS_TEXT
from tests.judgments import APPEAL, CIVIL, THEFT
from tests.wrapping import wrapped

JUDGMENT = "被告人邵青，住临溪县柳桥路8号。被害人贺岚、证人贺明远、鉴定人欧阳澄。贺岚称手机被盗。"
DRAFT = "被告人邵青，住临溪县。被害人贺某1、证人贺某2、鉴定人欧阳某。贺某1称手机被盗。"


@pytest.fixture(autouse=True)
def shared_models(bundled, monkeypatch):
    """Each command would load them anew."""
    models = {each: bundled(models_for_judgments(each)[0], each) for each in (*KINDS, MASKING)}
    monkeypatch.setattr(Recognizer, "load", lambda model=None, domain="theft", **_: models[domain])


@pytest.fixture
def thefts(tmp_path):
    (tmp_path / "thefts.txt").write_text(THREE_THEFTS_TEXT, "gbk")
    return tmp_path / "thefts.txt"


def test_offences_as_json_text_and_a_workbook(command, thefts, tmp_path):
    table = json.loads(command("offences", thefts, "--json")[1])
    assert [row["date"] for row in table["rows"]] == ["2018-12-31", "2019-01-01", "2019-01-09"]
    assert (table["total"], table["approximate"], table["doubts"]) == ("14150", True, [])
    assert table["stated_total"] == "14150"
    assert "3. 2019-01-09 (inferred), attempted" in command("offences", thefts)[1]
    command("offences", thefts, "--output", tmp_path / "table.xlsx")
    assert openpyxl.load_workbook(tmp_path / "table.xlsx")["Offences"].max_row == 4


@pytest.mark.parametrize("text", [JUDGMENT, DRAFT])
def test_redact_masks_a_judgment_and_leaves_its_draft_alone(text, command, tmp_path):
    (tmp_path / "case.txt").write_text(text, "utf-8")
    status, output, message = command("redact", tmp_path / "case.txt")
    assert (status, output) == (0, DRAFT)
    assert ("a person must check" in message, "policy 2016" in message) == (True, True)


def test_redact_masks_a_word_file_in_place_by_a_policy_and_the_clerks_lists(command, tmp_path):
    original = docx.Document()
    for line in CIVIL.replace("买卖合同", "离婚").splitlines():
        original.add_paragraph().add_run(line).italic = True
    original.save(tmp_path / "case.docx")
    (tmp_path / "mask.txt").write_text("茶叶\r\n", "gbk")
    (tmp_path / "keep.txt").write_text("温禾", "utf-8-sig")
    status, _, message = command(
        *("redact", tmp_path / "case.docx", "--policy", "current"),
        *("--always-mask", tmp_path / "mask.txt", "--always-keep", tmp_path / "keep.txt"),
        *("--output", tmp_path / "draft.docx", "--changes", tmp_path / "changes.xlsx"),
    )
    paragraphs = docx.Document(tmp_path / "draft.docx").paragraphs
    text = "".join(paragraph.text for paragraph in paragraphs)
    assert [words in text for words in ("温禾", "茶叶", "青禾", "贺明远")] == [True] + [False] * 3
    assert all(run.italic for paragraph in paragraphs for run in paragraph.runs)
    assert (status, "policy current" in message, "a divorce case" in message) == (0, True, True)
    assert "贺明远" in [
        row[3] for row in openpyxl.load_workbook(tmp_path / "changes.xlsx").active.values
    ]


def test_a_folders_drafts_are_numbered_and_never_overwritten(command, tmp_path):
    cases, drafts = tmp_path / "cases", tmp_path / "drafts"
    cases.mkdir()
    for name, text in {"a贺岚.txt": JUDGMENT, "b.txt": " ", "c.txt": JUDGMENT}.items():
        (cases / name).write_text(text, "utf-8")
    status, _, message = command("redact", cases, "--output", drafts, "--format", "docx")
    assert (status, "b.txt: The text is blank" in message) == (1, True)
    assert sorted(file.name for file in drafts.iterdir()) == ["draft-001.docx", "draft-002.docx"]
    assert docx.Document(drafts / "draft-001.docx").paragraphs[0].text == DRAFT
    assert "already holds drafts" in command("redact", cases, "--output", drafts)[2]


def lines_of(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def mixed(tmp_path):
    lines = (json.dumps({"id": n, "text": text}) for n, text in enumerate([THEFT, CIVIL, APPEAL]))
    (tmp_path / "mixed.jsonl").write_text("\n".join(lines))
    return tmp_path / "mixed.jsonl"


def test_record_tells_each_documents_kind_and_gives_text_json_and_tables(command, mixed, tmp_path):
    theft, civil, appeal = lines_of(command("record", mixed, "--json")[1])
    assert [d["months"] for d in (*theft["defendants"], *appeal["defendants"])] == ["8", "3", "36"]
    assert (civil["id"], civil["dispute"]["product"], theft["dispute"]) == ("1", "茶叶", None)
    assert "Defendant: 温禾\n  Sex: female" in command("record", mixed)[1]
    for suffix, read in {
        "csv": pd.read_csv,
        "xlsx": partial(pd.read_excel, engine="openpyxl"),
        "parquet": pd.read_parquet,
    }.items():
        assert command("record", mixed, "--output", tmp_path / f"table.{suffix}")[0] == 0
        table = read(tmp_path / f"table.{suffix}")
        assert table["name"].fillna("").tolist() == ["邵青", "温禾", "", "邵青"]
        assert table["fine"].fillna(0).tolist() == [3000, 1000, 0, 10000]
    status, _, message = command("record", mixed, "--output", tmp_path / "table.docx")
    assert (status, "must end in .xlsx" in message) == (1, True)


def test_a_stopped_record_resumes_and_reads_nothing_twice(command, mixed, tmp_path, monkeypatch):
    read, records, output = [], tasks.records, tmp_path / "records.jsonl"

    def stopping(language, load, batch):
        read.extend(document.id for document in batch)
        if read == ["0", "1"]:
            raise KeyboardInterrupt
        return records(language, load, batch)

    monkeypatch.setattr(batches, "CHARACTERS", 1)
    monkeypatch.setattr(tasks, "records", stopping)
    assert [command("record", mixed, "--output", output)[0] for _ in range(2)] == [130, 0]
    assert read == ["0", "1", "1", "2"]
    assert output.read_text("utf-8") == command("record", mixed, "--json")[1]


def test_extract_chooses_each_documents_domain(command, mixed):
    found = lines_of(command("extract", mixed, "--domain", "auto")[1])
    labels = [{entity["label"] for entity in each["entities"]} for each in found]
    own = {"stolen_item", "food", "judicial_body"}
    assert [each & own for each in labels] == [{"stolen_item"}, {"food"}, {"judicial_body"}]


def test_a_file_of_two_judgments_gives_two_results_and_a_batch_one_with_a_doubt(command, tmp_path):
    text = THEFT + THEFT.replace("3200元", "4200元").replace("5350", "6350").replace("7号", "8号")
    file, batch = tmp_path / "two.txt", tmp_path / "two.jsonl"
    file.write_text(text, "utf-8")
    batch.write_text(json.dumps({"id": "a", "text": text}))
    records = lines_of(command("record", file, "--json")[1])
    assert [(r["id"], r["case_number"][-2:]) for r in records] == [
        (f"{file}", "7号"),
        (f"{file}#2", "8号"),
    ]
    tables = lines_of(command("offences", file, "--json")[1])
    assert [(table["total"], table["doubts"]) for table in tables] == [("5350", []), ("6350", [])]
    row = tables[1]["rows"][1]
    assert "4200元" in text[row["start"] : row["end"]]
    for name in ("record", "offences"):
        (line,) = lines_of(command(name, batch, "--json")[1])
        assert (line["id"], "holds 2 judgments" in line["doubts"][0]) == ("a", True)
    draft = command("redact", file)[1]
    assert (draft.count("刑事判决书"), "詹若水" in draft) == (2, False)


def test_every_command_reads_wrapped_text_as_the_clean_text(command, tmp_path):
    def results(text):
        (file := tmp_path / "case.txt").write_text(text, "utf-8")
        (table,) = lines_of(command("offences", file, "--json")[1])
        rows = [row | {"start": 0, "end": 0} for row in table["rows"]]
        draft = "".join(command("redact", file)[1].split())
        return command("record", file, "--json")[1], table | {"rows": rows}, draft

    assert results(wrapped(THEFT, 23)) == results(THEFT)


def test_python_gives_judgments_and_their_data_frame():
    judgment = read_judgment(THEFT)
    months = judgment.defendants[0].months
    assert (months.value, THEFT[slice(*months.span)]) == (8, "八个月")
    table = record_table([judgment, *read_judgments(CIVIL + APPEAL)])
    assert table["id"].tolist() == ["1", "1", "2", "3"]
    assert (table["months"].sum(), table["date"].dt.year.max()) == (47, 2022)
    with pytest.raises(LegalNerError, match="blank"):
        read_judgment(" ")


def test_a_ruling_gets_no_label_of_a_theft():
    judgment = read_judgment("罪犯邵青曾盗走现金500元，监狱建议减刑八个月。")
    assert {entity.label for entity in judgment.entities} == {"person"}
