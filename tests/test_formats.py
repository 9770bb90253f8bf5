import csv
import io
import json
from random import Random

import openpyxl
import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.document import Document, Entity
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.reading import read_gold, read_texts
from legal_ner_core.text.tags import to_tags
from tests.fiction import DOCUMENTS, keys

RECORDS = [exports.span_record(document) for document in DOCUMENTS]
SCHEMES = {"BIOES": "BIES", "BMES": "BMES", "IOBS": "BIIS", "BIO": "BIIB"}


def as_tags(scheme, separator=" "):
    prefixes = dict(zip("BIESO", SCHEMES[scheme] + "O", strict=True))
    return "\n".join(
        "".join(
            f"{character}{separator}{prefixes[tag[0]]}{tag[1:]}\n"
            for character, tag in zip(d.text, to_tags(d.entities, len(d.text)), strict=True)
        )
        for d in DOCUMENTS
    )


FORMS = {
    "spans": exports.to_jsonl(RECORDS).decode(),
    "blank lines": "\n" + exports.to_jsonl(RECORDS).decode().replace("\n", "\n \n"),
    "array": json.dumps(RECORDS, indent=2),
    "cail": exports.to_jsonl(exports.cail_record(d, ["suspect"]) for d in DOCUMENTS).decode(),
    "tabs": as_tags("BIO", "\t"),
    "codes": as_tags("IOBS").replace("suspect", "nhcs").replace("victim", "受害人"),
    **{scheme: as_tags(scheme) for scheme in SCHEMES},
}


def read(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "结果(1).json"
    path.write_bytes(content.encode(encoding))
    return read_gold(path).documents


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gbk", "\r\n"), ("utf-16", "\r")],
)
def test_every_form_gives_the_same_documents(form, encoding, newline, tmp_path):
    documents = read(tmp_path, FORMS[form].replace("\n", newline), encoding)
    assert [(d.id, d.text, sorted(keys(d.entities))) for d in documents] == [
        (d.id, d.text, keys(d.entities)) for d in DOCUMENTS
    ]


def test_a_tag_file_may_hold_brackets_spaces_and_words(tmp_path):
    (document,) = read(tmp_path, "[ O\n邵 B-suspect\n\u3000 I-suspect\n青 I-suspect\n手机 B-tool\n")
    assert document.text == "[邵\u3000青手机"
    assert keys(document.entities) == [(1, 4, "suspect"), (4, 6, "tool")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no documents"),
        ('# mine\n{"id": 1, "text": "邵", "entities": []}', "line 1: this is not valid JSON"),
        ("邵 B-suspect\n青\n", "line 2: expected a character and its tag"),
        ('\n{"id": 1, "text": "邵青"}', 'line 2: "entities" is missing'),
        ('{"id": 1, "text": "邵\n{"id": 2}', "line 1: this is not valid JSON"),
        ('{"id": 1, "text": "邵", "entities": [{"start": 0}]}', 'line 1: "end" is missing'),
        (
            '{"id":1,"context":"邵","entities":[{"label":"NS","span":["0;2"]}]}',
            "line 1: .*runs past",
        ),
    ],
)
def test_a_fault_names_its_line_and_cause(content, cause, tmp_path):
    with pytest.raises(LegalNerError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    "text",
    [
        "被害人贺岚报案",
        "邵青",
        "在**市**区***路****号，$50！！",
        "🙂被害人𠮷明\r\n贺䶮",
        "邵某某" * 9,
    ],
)
def test_decoding(text, encoding):
    assert decode(text.encode(encoding), "case.txt") == text


@pytest.mark.parametrize("encoding", ["big5", "gbk"])
@pytest.mark.parametrize("text", ["被害人賀嵐的手機被竊。", "被告人鄒嵐竊得現金300元"])
def test_traditional_characters(text, encoding):
    assert decode(text.encode(encoding), "case.txt") == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *(
            (DOCUMENTS[0].text.encode(code)[:-1], "cut short")
            for code in ("utf-8", "gbk", "utf-16")
        ),
        (DOCUMENTS[0].text.encode()[:13], "cut short"),
        (Random(0).randbytes(2000), "binary"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04", "Word"),
        (b"Salted__\x81", "encrypted"),
    ],
    ids=range(8),
)
def test_files_that_are_not_text(content, cause):
    with pytest.raises(LegalNerError, match=f"case.txt is .*{cause}"):
        decode(content, "case.txt")


def test_the_cail_export_lists_all_ten_labels():
    entities = exports.cail_record(DOCUMENTS[0], ["suspect", "stolen_item"])["entities"]
    assert len(entities) == 10
    assert entities[0] == {"label": "NHCS", "span": ["3;5"]}


def test_text_stays_text_in_spreadsheets():
    rows = exports.entity_rows([Document("{=A1}", "=1+1", (Entity(0, 4, "tool", "=1+1", 0.5),))])
    content = exports.to_csv(rows)
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode())))[1][4] == "'=1+1"
    cells = openpyxl.load_workbook(io.BytesIO(exports.to_workbook({"a": rows}))).active[2]
    assert [cell.value for cell in cells] == ["{=A1}", 0, 4, "tool", "=1+1", 0.5]
    assert "".join(cell.data_type for cell in cells) == "snnssn"


def test_a_json_line_is_one_line_for_every_reader():
    (line,) = exports.to_jsonl([{"text": "邵\u2028青\x85\ud800"}]).decode().splitlines()
    assert json.loads(line) == {"text": "邵\u2028青\x85\ud800"}


def test_a_corpus_with_only_held_out_records_says_so(tmp_path):
    file = tmp_path / "corpus.jsonl"
    file.write_text(json.dumps({"id": "1", "text": "窃得手机。", "split": "test"}))
    with pytest.raises(LegalNerError, match="no documents of the train split"):
        read_texts(file, "train")
