"""`offences` and `redact`, with the bundled models."""

import json

import docx
import openpyxl
import pytest

from tests.fiction import THREE_THEFTS_TEXT

JUDGMENT = "被告人邵青，住临溪县柳桥路8号。被害人贺岚、证人贺明远、鉴定人欧阳澄。贺岚称手机被盗。"
DRAFT = "被告人邵青，住临溪县。被害人贺某1、证人贺某2、鉴定人欧阳某。贺某1称手机被盗。"


@pytest.fixture
def thefts(tmp_path, bundled):
    bundled("casener")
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
    assert "a person must check" in message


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
