"""A web page as a browser would lay it out: one block to a line."""

import re

from lxml import html

_UNSEEN = "//head | //title | //script | //style | //template"
_BLOCKS = "//p | //div | //br | //tr | //li | //h1 | //h2 | //h3 | //h4 | //h5 | //h6 | //center"
# The source's own line breaks mean nothing, so ours are marked with other characters at first.
_LINE, _CELL = "\u2029", "\u2028"
_WRAP = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")


def visible_text(markup: str) -> str:
    # As bytes, because the page's own declaration of its encoding no longer holds.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    page = html.document_fromstring(f"<html><body>{markup}".encode(), parser)
    for element in page.xpath(_UNSEEN):
        element.drop_tree()
    for block in page.xpath("//pre"):
        for element in block.iter("*"):
            element.text = (element.text or "").replace("\n", _LINE)
    for block in page.xpath(_BLOCKS):
        block.text, block.tail = _LINE + (block.text or ""), _LINE + (block.tail or "")
    for cell in page.xpath("//td | //th"):
        cell.tail = _CELL + (cell.tail or "")
    text = _WRAP.sub("", page.text_content()).replace(_CELL, "\t")
    return "\n".join(line.strip(" \t") for line in text.split(_LINE) if line.strip())
