"""Tables, batches, zips and folders."""

import csv
import io
import json
import os
import zipfile
from datetime import datetime

import openpyxl
import pytest

from legal_ner_core.formats import exports, streaming
from legal_ner_core.formats.filed import Failure
from legal_ner_core.formats.unpacking import documents_in
from tests.test_court_files import saved, word_file

TEXTS = [
    '被告人邵青窃得"苹果"手机一部，价值1,850元。\n后被抓获。',
    "被告人温禾窃得现金300元；已退赔。",
]
ROWS = [["案号", "经过", "承办人"], ["007", TEXTS[0], "詹若水"], ["008", TEXTS[1], ""]]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
LINES = "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS)


def as_csv(rows=ROWS, encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(*sheets):
    workbook = openpyxl.Workbook()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def zipped(files, encoding="utf-8"):
    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            archive.writestr(Entry(name), each, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read(name, content, column=None):
    """Each document's text, or its failure's message."""
    found = documents_in(name, content, column)
    return [each.fault().english if isinstance(each, Failure) else each.text for each in found]


TITLED = [
    ["盗窃案件一览表"],
    ["说明：本表为虚构，仅用于测试。"],
    [],
    *ROWS[:2],
    ["", "", ""],
    ROWS[0],
    ROWS[2],
]
PAGE = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in ROWS).replace(
    "\n", "<br>"
)
FILES = {
    "plain.csv": as_csv(),
    "gbk.CSV": as_csv(encoding="gbk", delimiter=";"),
    "unicode.tsv": as_csv(encoding="utf-16", delimiter="\t"),
    "titled.csv": as_csv(TITLED, "utf-8-sig"),
    "plain.xlsx": as_workbook(ROWS),
    "titled.et": as_workbook([["合计", "件数"], ["盗窃", 2]], [[None, *row] for row in TITLED]),
    "page.xls": f"<table>{PAGE}</table>".encode("gbk"),
    "batch.ndjson": LINES.encode(),
    "batch.txt": LINES.encode("utf-16"),
    "array": json.dumps(RECORDS, indent=2).encode(),
    "table.zip": zipped({"案件.xlsx": as_workbook(ROWS)}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_cases_and_columns(name):
    found = [(each.text, each.columns) for each in documents_in(name, FILES[name])]
    assert found == [
        (TEXTS[0], {"案号": "007", "承办人": "詹若水"}),
        (TEXTS[1], {"案号": "008", "承办人": ""}),
    ]


@pytest.mark.parametrize("header", [[], [["正文"]], [["经过"]], [["一览表"], ["text"]]])
def test_a_table_of_one_column_loses_no_case(header):
    assert read("a.csv", as_csv(header + [[text] for text in TEXTS])) == TEXTS


def test_a_short_first_case_is_no_header_and_a_semicolon_no_separator():
    texts = ["邵青窃得手机。", "被告人温禾窃得现金300元;已退赔。"]
    assert read("a.csv", "\n".join(texts).encode()) == texts


def test_a_table_may_have_no_header_or_another_name():
    assert read("a.csv", as_csv(ROWS[1:])) == TEXTS
    assert read("a.txt", as_csv([["id", "正文"], *enumerate(TEXTS)], delimiter="\t")) == TEXTS


def test_a_row_is_known_by_its_id_or_its_number():
    rows = [["ID", "正文", "日期"], [7, TEXTS[0], datetime(2021, 3, 5)], [None, TEXTS[1], 1.5]]
    found = [(d.id, d.columns["日期"]) for d in documents_in("a.xlsx", as_workbook(rows))]
    assert found == [("7", "2021-03-05"), ("a.xlsx:3", "1.5")]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_the_user_chooses_between_two_columns_of_prose(name):
    rows = [["案号", "指控", "查明"], ["007", *TEXTS]]
    content = (
        as_csv(rows) if name == "a.csv" else json.dumps(dict(zip(*rows, strict=True))).encode()
    )
    (failure,) = documents_in(name, content)
    assert "指控, 查明. Choose one with --column" in str(failure.error)
    assert failure.error.columns == ["指控", "查明", "案号"]
    assert [each.text for each in failure.error.resume("指控")] == TEXTS[:1]
    assert read(name, content, "查明") == TEXTS[1:]
    assert "has no column 正文" in read(name, content, "正文")[0]


def test_every_sheet_of_cases_is_read():
    found = documents_in("a.xlsx", as_workbook(ROWS, ROWS[:2]))
    assert [d.id for d in found] == ["a.xlsx/Sheet1:2", "a.xlsx/Sheet1:3", "a.xlsx/Sheet2:2"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("009,,温禾", "a.csv:4: The text is blank"),
        ("009,被告人邵青窃得现金1,850元。,温禾", "a.csv, row 4: The row has more cells"),
        (f"009,{'某' * 32767},温禾", "Excel has probably cut it"),
    ],
    ids=range(3),
)
def test_a_bad_row_is_named_and_costs_no_other(row, cause):
    *texts, failure = read("a.csv", as_csv() + row.encode())
    assert (texts, cause in failure) == (TEXTS, True)


def test_a_file_that_is_cut_short_says_so():
    assert (
        "row 2: a quotation mark is not closed"
        in read("a.csv", as_csv().split("后".encode())[0])[0]
    )
    text, failure = read("a.jsonl", LINES.encode()[:-7])
    assert (text, "a.jsonl:2-2 is cut short" in failure) == (TEXTS[0], True)


def test_half_a_character_anywhere_in_a_record_can_be_written():
    record = {"id": "\ud83d1", "text": f"\ud83d{TEXTS[1]}", "\ud83d": "\ud83d"}
    (document,) = documents_in("a.jsonl", json.dumps(record).encode())
    assert (document.id, document.text) == ("\ufffd1", f"\ufffd{TEXTS[1]}")
    workbook = exports.to_workbook({"a": [list(exports.carried_cells(document).values())]})
    assert openpyxl.load_workbook(io.BytesIO(workbook)).active["A1"].value == "\ufffd"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_zip_gives_its_files_by_their_names(encoding):
    files = {
        "卷宗/": "",
        "卷宗/邵青.docx": saved(word_file(TEXTS[1:])),
        "卷宗/坏.pdf": "%PDF-1.7",
        "贺岚.txt": TEXTS[0],
    }
    clutter = dict.fromkeys(["卷宗/Thumbs.db", "__MACOSX/a.txt", "卷宗/~$邵青.docx"], b"\0")
    failure, *found = documents_in("a.zip", zipped(files | clutter, encoding))
    assert "a.zip/卷宗/坏.pdf is damaged" in str(failure.error)
    assert [(d.id, d.text) for d in found] == [
        ("a.zip/卷宗/邵青.docx", TEXTS[1]),
        ("a.zip/贺岚.txt", TEXTS[0]),
    ]


@pytest.mark.parametrize(
    "variable", ["LEGAL_NER_MAX_FILES", "LEGAL_NER_MAX_FILE_MB", "LEGAL_NER_MAX_ZIP_MB"]
)
def test_a_zip_keeps_within_the_limits(variable, monkeypatch):
    monkeypatch.setenv(variable, "1")
    assert variable in read("a.zip", zipped({"a.txt": bytes(2**21), "b.txt": TEXTS[0]}))[0]


def test_a_zip_that_cannot_be_read_has_its_own_message():
    locked = bytearray(zipped({"a.txt": TEXTS[0]}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    for content, cause in {
        bytes(locked): "encrypted",
        zipped({"a.txt": TEXTS[0]})[:-9]: "damaged or cut short",
        zipped({}): "no documents",
        zipped({"b.zip": zipped({"a.txt": TEXTS[0]})}): "a.zip/b.zip is a zip inside a zip",
        zipped({"mimetype": "", "content.xml": TEXTS[0]}): "office format",
    }.items():
        (message,) = read("a.zip", content)
        assert cause in message


def test_a_folder_may_hold_gbk_names_and_what_windows_leaves(tmp_path):
    (folder := tmp_path / "卷宗").mkdir()
    for name in (os.fsdecode("邵青案.txt".encode("gbk")), "Thumbs.db", "Desktop.ini"):
        (folder / name).write_text(TEXTS[1], "utf-8")
    (name,) = streaming.files_in([str(folder)])
    assert [d.id for d in streaming.stream(name, int)] == [str(folder / "邵青案.txt")]
