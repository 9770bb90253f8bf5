"""Scans and photographs, made from the second page of a fictional judgment."""

import io
import json
import socket
import sys
import zipfile

import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFilter
from reportlab.lib.utils import ImageReader

from legal_ner_core import LegalNerError
from legal_ner_core.formats import court, exports
from legal_ner_core.formats.court import ocr
from legal_ner_core.formats.filed import Filed, Ocr
from tests.test_court_files import LINES, pdf, sample, saved, text_of, watermark, word_file

TYPED = sample("paged.txt").decode().splitlines()[6:8]
PAGE = pypdfium2.PdfDocument(sample("paged.pdf"))[1].render(1.5).to_pil().crop((0, 100, 893, 342))


@pytest.fixture(autouse=True)
def small_and_offline(monkeypatch):
    monkeypatch.setattr(ocr, "LONG_SIDE", 1000)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR went online."))


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    monkeypatch.setattr(ocr, "_engine", ocr._engine.__wrapped__)


def encoded(picture, form="PNG", **options):
    content = io.BytesIO()
    picture.save(content, form, **options)
    return content.getvalue()


def in_strips(canvas, number=1, strips=3):
    page = Image.new("RGB", (893, 1263), "white")
    page.paste(PAGE, (0, 300))
    for n in range(strips):
        strip = page.crop((0, 1263 // strips * n, 893, 1263 // strips * (n + 1)))
        canvas.drawImage(ImageReader(strip), 0, 842 - 842 / strips * (n + 1), 595, 842 / strips)


def watermarked(canvas, number):
    in_strips(canvas, strips=1)
    for row in range(4):
        canvas.drawString(100, 700 - 90 * row, "仅供查阅，不得外传")
    watermark(canvas, number)


def inside_a_form(canvas, number):
    canvas.beginForm("scan")
    canvas.drawImage(ImageReader(PAGE), 0, 0, 6, 1.6)
    canvas.endForm()
    canvas.scale(100, 100)
    canvas.doForm("scan")


def pasted(canvas, number):
    canvas.drawImage(ImageReader(PAGE), 0, 400, 595, 161)


def faint(canvas, number):
    canvas.drawImage(ImageReader(PAGE.point(lambda value: 215 + value // 8)), 0, 0, 595, 842)


@pytest.mark.parametrize("furnish", [in_strips, watermarked, inside_a_form, pasted, faint])
def test_pictured_words_are_never_dropped_in_silence(furnish, without_ocr):
    content = pdf(LINES, [], furnish=lambda canvas, n: n == 2 and furnish(canvas, n))
    with pytest.raises(LegalNerError, match=r"Page 2 of a is a scan.*legal-ner\[ocr\]"):
        text_of(content)


def test_a_picture_among_typed_text_is_read_or_pointed_out(request):
    content = pdf(LINES, furnish=pasted)
    assert text_of(content).splitlines() == LINES + TYPED
    request.getfixturevalue("without_ocr")
    document = court.read(content, "a")
    assert document.text.splitlines() == LINES
    assert "Page 1 has a picture" in document.cautions()[0].english


def test_a_seal_a_background_and_a_searchable_scan_need_no_ocr(without_ocr):
    paper = Image.new("RGB", (595, 842), "ivory")
    ImageDraw.Draw(paper).ellipse((350, 500, 470, 620), outline="red", width=6)
    searchable = pypdfium2.PdfDocument(pdf(LINES))[0].render(1).to_pil()
    for picture in map(ImageReader, (paper, searchable)):
        content = pdf(
            LINES, furnish=lambda canvas, _, p=picture: canvas.drawImage(p, 0, 0, 595, 842)
        )
        assert text_of(content).splitlines() == LINES


def test_a_scanned_page_is_read_among_typed_ones_and_marked():
    content = pdf(LINES, [], furnish=lambda canvas, n: n == 2 and watermarked(canvas, n))
    document = court.read(content, "a")
    assert (document.text.splitlines(), document.ocr.pages) == (LINES + TYPED, (2,))


def test_a_photograph_may_be_skewed_and_on_its_head():
    photograph = PAGE.rotate(183, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert text_of(encoded(photograph, "JPEG")).splitlines() == TYPED


def smudged():
    picture, box = PAGE.copy(), (383, 8, 407, 44)  # 的 in 被害人的陈述
    picture.paste(PAGE.crop(box).filter(ImageFilter.GaussianBlur(3.5)), box)
    return picture


def test_a_smudged_character_is_listed_even_if_it_is_skipped():
    document = court.read(encoded(smudged()), "a")
    assert 0 < len(document.ocr.unsure) < 4
    assert min(document.ocr.unsure) < 13
    assert "【" in document.cautions()[-1].chinese


def test_a_picture_without_words_has_its_own_message():
    with pytest.raises(LegalNerError, match="no text can be read"):
        text_of(encoded(Image.new("L", (300, 300), 200)))


def test_the_mark_of_ocr_is_exported():
    document = Filed("a", "被害人贺岚报案", ocr=Ocr((1,), (4,)))
    (line,) = exports.to_jsonl([exports.span_record(document)]).splitlines()
    assert json.loads(line)["ocr"] == {"pages": [1], "unsure": [4]}
    assert exports.carried_cells(document) == {"OCR": "OCR 被害人贺【岚】报案"}


def test_a_scan_inside_an_ofd_or_a_word_file_is_named():
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(sample("paged.ofd"))) as old,
        zipfile.ZipFile(content, "w") as new,
    ):
        for part in old.namelist():
            scan = "<Page><Content><Layer><ImageObject/></Layer></Content></Page>"
            new.writestr(part, scan if "Page_1/" in part else old.read(part))
    with pytest.raises(LegalNerError, match="Page 2 of a is a scan"):
        text_of(content.getvalue())
    file = word_file()
    file.add_picture(io.BytesIO(encoded(PAGE)), width=5_400_000)
    assert "pictures" in court.read(saved(file), "a").cautions()[0].english
