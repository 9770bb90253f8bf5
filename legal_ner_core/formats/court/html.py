"""A web page as a browser would lay it out: one block to a line."""

import re

from lxml import html

from legal_ner_core.errors import Fault
from legal_ner_core.formats.court.cells import line_of, spanned
from legal_ner_core.formats.filed import Filed

_MARKUP = re.compile(r"\s*<(?:[!?]|(?:html|head|meta|body|div|p|table)\b)", re.IGNORECASE)
_END = re.compile("</(?:html|body)")
_UNSEEN = "//head | //title | //script | //style | //template | //del | //body//*[@hidden]"
_NOT_SHOWN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_BLOCKS = "//p | //div | //br | //tr | //li | //h1 | //h2 | //h3 | //h4 | //h5 | //h6 | //center"
# The source's own line breaks mean nothing, so ours are marked with other characters at first.
_LINE, _CELL, _NUMBERED = "\u2029", "\u2028", "\u2063"
_WRAP = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")
# An item's own first paragraph mark does not break its line.
_AFTER_NUMBER = re.compile(f"{_NUMBERED}\\s*")


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def of_page(markup: str, name: str) -> Filed:
    """A browser shows a broken download without a word, and so does the parser."""
    is_cut = "<html" in (lower := markup.lower()) and not _END.search(lower)
    losses = (Fault.saying("input_page_cut_short"),) if is_cut else ()
    return Filed(name, visible_text(markup), losses=losses)


def visible_text(markup: str) -> str:
    page = _laid_out(markup)
    for table in reversed(page.xpath("//table")):  # The innermost first.
        _set_out(table)
    return _text(page)


def cells(markup: str) -> list[list[str]]:
    """Of its tables: a case system's .xls is often such a page."""
    rows = _laid_out(markup).xpath("//tr")
    return [[_text(cell) for cell in row.xpath("td | th")] for row in rows]


def _laid_out(markup: str) -> html.HtmlElement:
    # As bytes, because the page's own declaration of its encoding no longer holds.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    page = html.document_fromstring(f"<html><body>{markup}".encode(), parser)
    hidden = [e for e in page.xpath("//body//*[@style]") if _NOT_SHOWN.search(e.get("style"))]
    for element in {*page.xpath(_UNSEEN), *hidden}:
        element.drop_tree()
    for block in page.xpath("//pre"):
        for element in block.iter("*"):
            element.text = (element.text or "").replace("\n", _LINE)
    for listing in page.xpath("//ol"):
        start = listing.get("start", "")
        for number, item in enumerate(listing.xpath("li"), int(start) if start.isdecimal() else 1):
            item.text = f"{number}.{_NUMBERED}{item.text or ''}"
    for block in page.xpath(_BLOCKS):
        block.text, block.tail = _LINE + (block.text or ""), _LINE + (block.tail or "")
    return page


def _set_out(table: html.HtmlElement) -> None:
    """Each row becomes its line. A merged cell leaves empty ones in the places that it covers."""
    covered = set[tuple[int, int]]()
    for number, row in enumerate(table.xpath("tr | */tr")):
        texts: list[str] = []
        for cell in row.xpath("td | th"):
            while (number, len(texts)) in covered:
                texts.append("")
            down, across = spanned(cell.get("rowspan")), spanned(cell.get("colspan"))
            covered |= {(number + y, len(texts) + x) for y in range(down) for x in range(across)}
            texts.append(_text(cell))
            cell.drop_tree()
        while (number, len(texts)) in covered:
            texts.append("")
        line = line_of(texts).replace("\n", _LINE).replace("\t", _CELL)
        row.text = _LINE + line + (row.text or "")


def _text(element: html.HtmlElement) -> str:
    lines = _AFTER_NUMBER.sub("", _WRAP.sub("", element.text_content())).split(_LINE)
    return "\n".join(line.strip(" \t").replace(_CELL, "\t") for line in lines if line.strip())
