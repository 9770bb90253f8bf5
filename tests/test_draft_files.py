"""The draft's Word file: masked in place, or newly set, and checked before it is handed over."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

import docx
import openpyxl
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm
from lxml import etree
from PIL import Image

from legal_ner_core import LegalNerError
from legal_ner_core.formats import court
from legal_ner_core.masking.policies import Rules
from legal_ner_core.reports.drafts import Draft, list_of_changes
from legal_ner_core.review.case import Case
from legal_ner_core.review.saved import Review
from tests.judgments import CIVIL
from tests.wrapping import wrapped

W = nsdecls("w", "r")
TEXT_BOX = f"""<w:r {W} xmlns:v="urn:schemas-microsoft-com:vml"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><mc:AlternateContent>
  <mc:Choice Requires="v"><w:pict><v:shape alt="贺岚清的签名"><v:textbox><w:txbxContent>
    <w:p><w:r><w:t>送达贺岚清</w:t></w:r></w:p>
  </w:txbxContent></v:textbox></v:shape></w:pict></mc:Choice>
  <mc:Fallback><w:txbxContent>
    <w:p><w:r><w:t>送达贺岚清</w:t></w:r></w:p>
  </w:txbxContent></mc:Fallback>
</mc:AlternateContent></w:r>"""
UNSEEN = f"""<w:p {W}>
  <w:bookmarkStart w:id="7" w:name="秘密书签"/><w:bookmarkEnd w:id="7"/>
  <w:del w:id="1" w:author="秘密作者"><w:r><w:delText>秘密删除</w:delText></w:r></w:del>
  <w:ins w:id="2" w:author="秘密作者"><w:r><w:t>经查属实。</w:t></w:r></w:ins>
  <w:r><w:rPr><w:vanish/></w:rPr><w:t>秘密隐藏</w:t></w:r>
  <w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="3"/></w:r>
  <w:hyperlink r:id="LINK"><w:r><w:t>详见</w:t></w:r></w:hyperlink>
  <w:r><w:fldChar w:fldCharType="begin"/></w:r>
  <w:r><w:instrText>HYPERLINK "秘密域"</w:instrText></w:r>
  <w:r><w:fldChar w:fldCharType="separate"/></w:r><w:r><w:t>附卷</w:t></w:r>
  <w:r><w:fldChar w:fldCharType="end"/></w:r><w:r><w:footnoteReference w:id="2"/></w:r>
</w:p>"""
FOOTNOTES = f"""<w:footnotes {W}>
  <w:footnote w:id="2"><w:p>
    <w:r><w:t>证人温禾，电话13900000001，认识岚清。</w:t></w:r></w:p></w:footnote>
  <w:footnote w:id="3"><w:p><w:r><w:t>秘密脚注</w:t></w:r></w:p></w:footnote>
</w:footnotes>"""


def saved(file):
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def attach(file, name, kind, content, relation):
    file.part.relate_to(Part(PackURI(name), kind, content, file.part.package), relation)


def court_file():
    file = docx.Document()
    file.core_properties.author = "秘密作者"
    file.sections[0].left_margin = Mm(33)
    file.sections[0].header.paragraphs[0].text = "贺岚清被盗案"
    page = '<w:fldSimple {} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    file.sections[0].footer.paragraphs[0]._p.append(parse_xml(page.format(W)))
    paragraph = file.add_paragraph("被害人", "List Number")
    paragraph.add_run("贺").bold = True
    paragraph.add_run("岚清，住临溪县柳桥")
    paragraph.add_run("路8号。 ").font.name = "仿宋"
    file.add_comment(paragraph.runs[0], "秘密批注", "秘密作者")
    left, right = file.add_table(1, 2).rows[0].cells
    left.text, right.text = "贺岚清的电话", "13900000000"
    file.add_paragraph()._p.append(parse_xml(TEXT_BOX))
    link = file.part.relate_to("https://example.com/秘密", RELATIONSHIP_TYPE.HYPERLINK, True)
    file.add_paragraph()._p.addprevious(parse_xml(UNSEEN.replace("LINK", link)))
    notes = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
    attach(file, "/word/footnotes.xml", notes, FOOTNOTES.encode(), RELATIONSHIP_TYPE.FOOTNOTES)
    seal = io.BytesIO()
    Image.new("RGB", (9, 9), "red").save(seal, "png")
    file.add_picture(seal)._inline.docPr.set("descr", "贺岚清的印章")
    return file


def case_of(content, *rules):
    text = court.read(content, "案.docx").text
    return Case("案.docx", text, "ruling", rules=Rules(*rules), word_file=content)


def draft_of(case):
    return Draft([case], case.word_file)


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def case():
    return case_of(saved(court_file()))


def test_a_word_file_keeps_its_looks_and_changes_only_where_masked(case):
    content = draft_of(case).docx()
    file = docx.Document(io.BytesIO(content))
    first = file.paragraphs[0]
    runs = [(run.text, run.bold, run.font.name) for run in first.runs if run.text]
    assert runs == [
        ("被害人", None, None),
        ("贺某", True, None),
        ("，住临溪县", None, None),
        ("。 ", None, "仿宋"),
    ]
    assert (first.style.name, round(file.sections[0].left_margin.mm)) == ("List Number", 33)
    assert [cell.text for cell in file.tables[0].rows[0].cells] == ["贺某的电话", "×"]
    assert court.read(content, "draft.docx").text == case.draft
    before, after = parts_of(case.word_file), parts_of(content)
    assert after["word/media/image1.png"] == before["word/media/image1.png"]
    for name in ("word/styles.xml", "word/numbering.xml", "word/footer1.xml"):
        assert etree.canonicalize(after[name].decode()) == etree.canonicalize(before[name].decode())


def test_what_is_outside_the_body_is_masked_and_what_is_unseen_is_gone(case):
    draft = draft_of(case)
    everything = b"".join(parts_of(draft.docx()).values()).decode(errors="ignore")
    originals = ("秘密", "岚清", "温禾", "柳桥", "1390000000", "docProps", "comments")
    assert [words for words in originals if words in everything] == []
    shown = (
        "贺某被盗案",
        "证人温某，认识贺某。",
        "送达贺某",
        "贺某的印章",
        "贺某的签名",
        "经查属实",
        "详见",
        "附卷",
    )
    assert [words for words in shown if words not in everything] == []
    assert ["picture" in caution.english for caution in draft.cautions()] == [True]


def test_a_name_that_the_clerk_keeps_stays_in_the_header_too(case):
    kept = replace(case, rules=Rules(always_keep=("贺岚清",)))
    file = docx.Document(io.BytesIO(draft_of(kept).docx()))
    assert file.sections[0].header.paragraphs[0].text == "贺岚清被盗案"


def test_a_saved_review_gives_the_same_file(case):
    listed = replace(case, rules=Rules("current", ("附卷",), ("温禾",)))
    (opened,) = Review.parse(Review(cases=[listed]).content().decode(), "review.json").cases
    assert (opened, draft_of(opened).docx()) == (listed, draft_of(listed).docx())


def test_tracked_changes_are_accepted_as_the_reader_accepts_them():
    case = case_of((Path(__file__).with_name("files") / "revised.docx").read_bytes(), "current")
    assert court.read(draft_of(case).docx(), "draft.docx").text == case.draft


@pytest.mark.parametrize("hidden", ["贺岚清".encode("utf-16le"), b"tel 13900000000"])
def test_a_file_that_still_holds_a_name_or_number_is_withheld_unless_the_clerk_keeps_it(hidden):
    file = court_file()
    attach(file, "/word/extra.bin", "application/octet-stream", hidden, "urn:example/extra")
    with pytest.raises(LegalNerError, match=r"still holds .* \(in word/extra.bin\)"):
        draft_of(case_of(saved(file))).docx()
    assert draft_of(case_of(saved(file), "2016", (), ("贺岚清", "13900000000"))).docx()


def test_a_masked_name_within_a_judges_is_no_leak():
    case = Case("", "被害人贺明的陈述。\n审判员　贺明远\n书记员　苏小满", "ruling")
    assert Draft([case]).txt().decode() == case.text.replace("贺明的", "贺某的")


def test_any_other_format_is_set_as_a_court_document_with_whole_paragraphs():
    case = Case("", wrapped(CIVIL, 24), "ruling", rules=Rules("current"))
    file = docx.Document(io.BytesIO(Draft([case]).docx()))
    assert [p.text for p in file.paragraphs] == replace(case, text=CIVIL).draft.splitlines()
    court_name, _, number, party, *_, clerk = file.paragraphs
    aligned = [p.alignment.name for p in (court_name, number, party, clerk)]
    assert aligned == ["CENTER", "RIGHT", "JUSTIFY", "RIGHT"]
    fonts = court_name.runs[0].element.rPr.rFonts.get(qn("w:eastAsia"))
    assert (fonts, round(file.sections[0].page_height.mm)) == ("宋体", 297)


def test_the_list_of_changes_says_that_it_holds_real_names(case):
    sheet = openpyxl.load_workbook(io.BytesIO(list_of_changes([draft_of(case)], "en"))).active
    assert "not to be published" in sheet.title
    rows = [row[1:5] for row in sheet.values]
    assert ("Body", "victim, witness or the like", "贺岚清", "贺某") in rows
    assert "温禾" in [row[2] for row in rows if row[0].startswith("Header")]
