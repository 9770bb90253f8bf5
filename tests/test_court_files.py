"""One document in a file. tests/files holds fictional samples, saved by other programs."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from legal_ner_core import LegalNerError, paths
from legal_ner_core.formats import court
from tests.needs import lacking

SAMPLES = Path(__file__).with_name("files")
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


def text_of(content, name="a"):
    return court.read(content, name).text


def sample(name):
    return (SAMPLES / name).read_bytes()


def pdf(*pages, furnish=lambda canvas, number: None, **options):
    """A page is its lines. Thirty characters fill a line."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(io.BytesIO(), **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("STSong-Light", 15)
        canvas.saveState()
        furnish(canvas, number)
        canvas.restoreState()
        for row, line in enumerate(lines):
            indent = len(line) - len(line.lstrip())
            canvas.drawString(72 + 15 * indent, 770 - 28 * row, line.lstrip())
        canvas.drawString(280, 40, f"- {number} -")
        canvas.showPage()
    return canvas.getpdfdata()


def web_archive(encoding):
    message = EmailMessage()
    message["From"] = "<Saved by Blink>"
    message.set_content(PAGE, "html", charset=encoding, cte="quoted-printable")
    message.add_related(b"GIF89a", "image", "gif")
    return message.as_bytes()


def rich_text():
    """As Chinese Word writes it, in escaped GBK."""
    lines = ("".join(f"\\'{byte:02x}" for byte in line.encode("gbk")) for line in LINES)
    start = r"{\rtf1\ansi\ansicpg936{\fonttbl{\f0\fcharset134 SimSun;}}\f0 "
    return (start + r"\par ".join(lines) + "}").encode()


@pytest.mark.parametrize(
    "content",
    [
        *("\r\n".join(LINES).encode(code) for code in ("utf-8-sig", "gbk", "utf-16")),
        *(PAGE.encode(code) for code in ("utf-8", "gbk", "utf-16")),
        PAGE.replace("贺岚", "<b>贺</b>\r\n  <span>&#23706;</span>").encode(),
        saved(word_file()),
        pdf(LINES),
        web_archive("utf-8"),
        web_archive("gbk"),
        rich_text(),
    ],
    ids=range(12),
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


SHOWN = """刑事判决书
被告人邵青，住临溪县。被害人贺䶮、𠮷明报案。
1.邵青窃得手机一部，价值1850元。
2.邵青窃得现金300元。
判决如下：
一、被告人邵青犯盗窃罪。
二、责令退赔。
审判员\t温禾
书记员詹若水"""


@pytest.mark.parametrize("name", ["revised.docx", "accepted.rtf"])
def test_a_word_file_gives_what_word_shows(name):
    assert text_of(sample(name)) == SHOWN


def test_word_97_says_that_its_numbers_may_differ():
    document = court.read(sample("revised.doc"), "a.wps")
    assert document.text == SHOWN.replace("一、", "1.").replace("二、", "2.")
    assert "automatic numbering" in document.cautions()[0].english


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sample("ruby.doc"), "pinyin"),
        (sample("ruby.rtf"), "pinyin"),
        (sample("styled.doc"), "hides text"),
        (f"<html><body>{PAGE}"[:-6].encode(), "cut short"),
    ],
    ids=range(4),
)
def test_what_a_library_misreads_is_named(content, cause):
    (caution,) = court.read(content, "a.doc").cautions()
    assert cause in caution.english


def test_a_page_hides_and_numbers_as_a_browser_does():
    page = (
        '<ol start=3><li><p>价值18<span style="DISPLAY: none">99</span>50元</p>'
        "<li>现金<del>2</del>300元</ol>"
        "<table><tr><td><p>审判员</p> <td><p>温禾</p><tr><td>书记员<td>詹若水</table>"
    )
    assert (
        text_of(page.encode(), "a.html")
        == "3.价值1850元\n4.现金300元\n审判员\t温禾\n书记员\t詹若水"
    )


def test_words_own_xml_is_no_web_page():
    page = """<?xml version="1.0"?><?mso-application progid="Word.Document"?>
    <w:wordDocument xmlns:w="urn:w" xmlns:wx="urn:wx"><w:author>温禾</w:author><w:body>
    <w:p><w:r><w:t>判决</w:t></w:r></w:p><w:p>
    <w:pPr><w:listPr><wx:t wx:val="一、"/></w:listPr></w:pPr>
    <w:r><w:t>退赔</w:t></w:r></w:p></w:body></w:wordDocument>"""
    assert text_of(page.encode()) == "判决\n一、退赔"


def test_a_style_may_hide_text_and_a_run_may_show_it_again():
    file = word_file([""])
    file.styles.add_style("Base", 2).font.hidden = True
    file.styles.add_style("Secret", 2).base_style = file.styles["Base"]
    for text, style, hidden in [
        ("18", None, False),
        ("99", "Secret", None),
        ("50", "Secret", False),
    ]:
        file.paragraphs[0].add_run(text, style).font.hidden = hidden
    assert text_of(saved(file)) == "1850"


def test_numbers_follow_levels_styles_and_restarts():
    file = word_file([])
    level = (
        '<w:lvl w:ilvl="{}"><w:start w:val="{}"/><w:numFmt w:val="{}"/>'
        '<w:lvlText w:val="{}"/></w:lvl>'
    )
    levels = level.format(0, 10, "chineseCountingThousand", "（%1）") + level.format(
        1, 1, "decimalEnclosedCircleChinese", "%2"
    )
    numbering = file.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>')
    )
    first, again = numbering.add_num(90), numbering.add_num(90)
    again.add_lvlOverride(0).add_startOverride(1)
    for own, depth in [
        (first, 0),
        (first, 1),
        (first, 1),
        (first, 0),
        (first, 1),
        (again, 0),
        (again, 0),
    ]:
        settings = file.add_paragraph("项")._p.get_or_add_pPr().get_or_add_numPr()
        settings.get_or_add_numId().val, settings.get_or_add_ilvl().val = own.numId, depth
    for style in ("List Number", "List Bullet", "List Number"):
        file.add_paragraph("项", style)
    labels = ["（十）", "①", "②", "（十一）", "①", "（一）", "（二）", "1.", "", "2."]
    assert text_of(saved(file)).replace(" ", "").splitlines() == [f"{label}项" for label in labels]


def test_a_pdfs_wraps_are_undone_across_lines_and_pages():
    first, second = f"{'经查属实，' * 5}被告人", f"邵青{'经查属实，' * 5}价值三"
    content = pdf(["        判决书", f"  {first}", second], ["千元。", "  本院认为。"])
    assert text_of(content, "a.pdf") == f"判决书\n{first}{second}千元。\n本院认为。"


def header(canvas, number):
    canvas.drawString(72, 805, "临溪县人民法院刑事判决书")


def two_part_footer(canvas, number):
    canvas.drawString(72, 62, "（2021）内0199刑初7号")
    canvas.drawRightString(522, 62, f"第{number}页 共2页")


def later_header(canvas, number):
    if number > 1:
        canvas.drawCentredString(297, 805, "内部资料")


def watermark(canvas, number):
    canvas.rotate(30)
    canvas.drawString(350, 200, "仅供查阅")


def level_watermark(canvas, number):
    canvas.setFontSize(60)
    canvas.drawString(200, 400, "副本")


@pytest.mark.parametrize(
    "furnish", [header, two_part_footer, later_header, watermark, level_watermark]
)
def test_nothing_comes_between_the_halves_of_a_number(furnish):
    first, second = f"{'经查属实，' * 5}被害人", f"贺岚{'经查属实，' * 4}身份号码99010119"
    content = pdf([f"  {first}", second], ["9003070018。", "  本院认为。"], furnish=furnish)
    assert text_of(content) == f"{first}{second}9003070018。\n本院认为。"


def test_a_number_that_moved_down_whole_stays_in_its_sentence():
    lines = ["经查属实，" * 6, f"{'经查属实，' * 3}身份号码为", "990101199003070018。"]
    assert text_of(pdf(lines)) == "".join(lines)


def test_the_end_of_a_number_is_no_page_number():
    first = f"{'经查属实，' * 5}电话139000"
    assert text_of(pdf([first], ["00000"])) == f"{first}00000"


def test_italics_are_no_watermark():
    def italics(canvas, number):
        canvas.transform(1, 0, 0.33, 1, 72, 800)
        canvas.drawString(0, 0, "临溪县人民法院")

    assert text_of(pdf(LINES, furnish=italics)).splitlines() == ["临溪县人民法院", *LINES]


def test_a_signature_at_the_top_of_a_page_is_no_header():
    assert text_of(pdf(LINES, [f"{' ' * 22}审判员温禾"])).splitlines() == [*LINES, "审判员温禾"]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_may_be_shown_turned(degrees):
    file = pypdfium2.PdfDocument(sample("paged.pdf"))
    file[1].set_rotation(degrees)
    assert text_of(saved(file)).splitlines() == sample("paged.txt").decode().splitlines()


def test_the_rows_of_a_table_stay_apart():
    def table(canvas, number):
        for row, cells in enumerate(
            [("时间", "价值（元）"), ("2020.5.6", "1850"), ("2020.5.7", "300")]
        ):
            canvas.drawString(72, 600 - 28 * row, cells[0])
            canvas.drawRightString(522, 600 - 28 * row, cells[1])

    assert text_of(pdf([], furnish=table)) == "时间\t价值（元）\n2020.5.6\t1850\n2020.5.7\t300"


@pytest.mark.parametrize("name", ["paged.pdf", "paged.ofd"])
def test_pages_give_the_paragraphs_that_were_typed(name):
    typed = sample("paged.txt").decode()
    spaces = " " if name.endswith("ofd") else ""  # The converter wrote them into its text.
    assert text_of(sample(name)).replace(spaces, "").splitlines() == typed.splitlines()


def encrypted_word_97():
    content = bytearray(sample("revised.doc"))
    content[content.index(b"\xec\xa5") + 11] |= 1
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(LINES, encrypt="secret"), "encrypted"),
        (encrypted_word_97(), "encrypted"),
        (pdf(LINES)[:200], "damaged"),
        (saved(word_file())[:-30], "damaged"),
        (sample("revised.doc")[:6000], "damaged"),
        (rich_text()[:-9], "cut short"),
        (web_archive("gbk")[:-60], "cut short"),
        (rich_text().replace(b"}}", rb"}}{\v 99}"), "hidden text"),
        (rich_text().replace(b"}}", rb"}}{\deleted 99}"), "tracked deletions"),
        (b"Rar!\x1a\x07\x00", "Unpack it"),
        (bytes(range(256)), "binary"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_has_its_own_message(content, cause):
    with pytest.raises(LegalNerError, match=cause):
        text_of(content)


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
