import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from legal_ner_core import LegalNerError, paths
from legal_ner_core.formats.court import text_of
from tests.needs import lacking

LINES = ["刑事判决书", "被告人邵青窃得被害人贺岚的手机一部，价值1850元。"]
PAGE = f"<meta charset=gb2312><title>标题</title><style>p{{}}</style><p>{LINES[0]}<p>{LINES[1]}"


def saved(file):
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def word_file(lines=LINES):
    file = docx.Document()
    for line in lines:
        file.add_paragraph(line)
    return file


def pdf(*pages, **options):
    """A page is its lines, or None for a scan. Thirty characters fill a line."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(io.BytesIO(), **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("STSong-Light", 15)
        if lines is None:
            canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 595, 842)
        for row, line in enumerate(lines or []):
            indent = len(line) - len(line.lstrip())
            canvas.drawString(72 + 15 * indent, 770 - 28 * row, line.lstrip())
        canvas.drawString(280, 40, f"- {number} -")
        canvas.showPage()
    return canvas.getpdfdata()


@pytest.mark.parametrize(
    "content",
    [
        *("\r\n".join(LINES).encode(code) for code in ("utf-8-sig", "gbk", "utf-16")),
        *(PAGE.encode(code) for code in ("utf-8", "gbk", "utf-16")),
        PAGE.replace("贺岚", "<b>贺</b>\r\n  <span>&#23706;</span>").encode(),
        saved(word_file()),
        pdf(LINES),
    ],
    ids=range(9),
)
def test_every_kind_of_file_gives_the_same_lines_whatever_its_name(content):
    assert text_of(content, "判决书(1).doc").splitlines() == LINES


def test_a_word_files_tables_are_read_in_place_and_its_changes_accepted():
    file = word_file(["正文"])
    change = f"<w:{{0}} {nsdecls('w')}><w:r><w:{{1}}>{{2}}</w:{{1}}></w:r></w:{{0}}>"
    for parts in (("ins", "t", "新"), ("del", "delText", "旧")):
        file.paragraphs[0]._p.append(parse_xml(change.format(*parts)))
    title, name = file.add_table(1, 2).rows[0].cells
    title.text, name.text = "审判员", "温禾"
    file.add_paragraph("结尾")
    assert text_of(saved(file), "a.docx") == "正文新\n审判员\t温禾\n结尾"


def test_a_pdfs_wraps_are_undone_across_lines_and_pages():
    first, second = f"{'经查属实，' * 5}被告人", f"邵青{'经查属实，' * 5}价值三"
    content = pdf(["        判决书", f"  {first}", second], ["千元。", "  本院认为。"])
    assert text_of(content, "a.pdf") == f"判决书\n{first}{second}千元。\n本院认为。"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(LINES, None), "Page 2 of a is a scan"),
        (pdf(LINES, encrypt="secret"), "encrypted"),
        (pdf(LINES)[:200], "damaged"),
        (saved(word_file())[:-30], "damaged"),
        (rb"{\rtf1 text}", "save it as docx"),
        (b"\xd0\xcf\x11\xe0" + bytes(2000), "save it as docx"),
        (bytes(range(256)), "binary"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_has_its_own_message(content, cause):
    with pytest.raises(LegalNerError, match=cause):
        text_of(content, "a")


def test_limits_are_named(monkeypatch):
    packed = io.BytesIO(saved(word_file()))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/media/large", bytes(2**21))
    for variable, content in {
        "LEGAL_NER_MAX_DOCX_MB": packed.getvalue(),
        "LEGAL_NER_MAX_PDF_PAGES": pdf(LINES, LINES),
        "LEGAL_NER_MAX_CHARACTERS": pdf(LINES),
    }.items():
        monkeypatch.setenv(variable, "1")
        with pytest.raises(LegalNerError, match=variable):
            text_of(content, "a")


def test_the_files_of_china_judgements_online_are_read():
    if not (files := sorted(paths.data_folder().glob("files/*.doc"))):
        lacking("The data folder has no sample files.")
    for file in files:
        text = text_of(file.read_bytes(), file.name)
        assert [part in text for part in ("人民法院", "盗窃罪", "<")] == [True, True, False]
