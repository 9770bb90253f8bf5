"""A new Word file as Chinese courts set theirs: A4, in 仿宋 with headings in 黑体."""

from typing import Any

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

_A4 = Mm(210), Mm(297)


def new_file(*, landscape: bool = False, points: float = 16) -> WordFile:
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    page: Any = file.sections[0]
    page.page_width, page.page_height = _A4[::-1] if landscape else _A4
    page.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
    page.left_margin = page.right_margin = Mm(20 if landscape else 27)
    styles: Any = file.styles
    # The library's template takes its fonts from a theme, which is set for Japanese.
    for fonts in styles.element.xpath("//w:rFonts"):
        fonts.attrib.clear()
        fonts.set(qn("w:eastAsia"), "黑体" if fonts.xpath("ancestor::w:style") else "仿宋")
        fonts.set(qn("w:hint"), "eastAsia")  # Quotation marks are Chinese too.
        fonts.ascii = fonts.hAnsi = "Times New Roman"
    for key, relation in list(file.part.rels.items()):
        if relation.reltype.endswith(("/fontTable", "/stylesWithEffects")):
            del file.part.rels[key]
    settings: Any = file.settings.element
    for language in (*styles.element.xpath("//w:lang"), *settings.xpath("//w:themeFontLang")):
        language.set(qn("w:eastAsia"), "zh-CN")
    styles["Normal"].font.size = Pt(points)
    styles["Normal"].paragraph_format.space_after = Pt(0)
    for level in (1, 2):
        styles[f"Heading {level}"].font.color.rgb = RGBColor(0, 0, 0)
    return file
