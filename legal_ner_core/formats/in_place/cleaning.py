"""Take out of a Word file's XML whatever a reader of the page does not see."""

import re
from collections.abc import Iterable

from lxml.etree import QName, _Element

from legal_ner_core.formats.court.docx import Body
from legal_ner_core.formats.court.word_styles import Styles, setting

_GONE = re.compile(
    r"del|moveFrom|move\w+Range(?:Start|End)|\w+PrChange|(?:tblGrid|tblPrEx|numbering)Change"
    r"|cell(?:Ins|Del|Merge)|comment(?:Range\w+|Reference)|perm(?:Start|End)|customXml\w+"
    r"|docVars|mailMerge|attachedTemplate|trackRevisions|smartTagPr|hlink(?:Click|Hover)"
    r"|dataBinding|placeholder|listItem|alias|tag|ffData|fldData|rt|rubyPr"
)
_UNWRAPPED = {"ins", "moveTo", "hyperlink", "smartTag", "customXml", "rubyBase"}
_HARMLESS_FIELD = re.compile(
    r"\s*(?:=|(?:PAGE|NUMPAGES|SECTION(?:PAGES)?|SEQ|TOC|(?:PAGE|NOTE)?REF\s+_\w+)\b)", re.I
)
_NOTES = ("footnote", "endnote")


def clean(trees: Iterable[_Element], definitions: list[_Element]) -> None:
    """Tracked changes are accepted. `definitions` hold the file's styles."""
    styles, body, parts = Styles(definitions), Body(definitions), list(trees)
    for tree in parts:
        unmarked = [paragraph for paragraph in tree.iter("{*}p") if body.has_no_mark(paragraph)]
        for element in [each for each in tree.iter("{*}*") if _is_unseen(each, styles)]:
            _remove(element)
        for paragraph in unmarked:
            _join_to_the_next(paragraph)
        _keep_only_the_results_of_fields(tree)
        _remove_named_bookmarks(tree)
        for element in list(tree.iter("{*}*")):
            _simplify(element)
    for note in _NOTES:
        cited = {
            setting(e, ".", "id") for tree in parts for e in tree.iter(f"{{*}}{note}Reference")
        }
        for element in [each for tree in parts for each in tree.iterchildren(f"{{*}}{note}")]:
            is_separator = setting(element, ".", "type") not in ("on", "normal")
            if not is_separator and setting(element, ".", "id") not in cited:
                _remove(element)


def _is_unseen(element: _Element, styles: Styles) -> bool:
    kind = QName(element).localname
    if kind == "r":
        return styles.hides(element.find("{*}rPr"), next(element.iterancestors("{*}p"), None))
    if kind == "tr":
        return element.find("{*}trPr/{*}del") is not None
    if kind == "Fallback":  # The copy of a text box for Word 2007.
        return element.find(".//{*}txbxContent") is not None
    return bool(_GONE.fullmatch(kind))


def _simplify(element: _Element) -> None:
    kind, parent = QName(element).localname, element.getparent()
    for attribute in element.keys():  # noqa: SIM118 (an element iterates over its children)
        if QName(attribute).localname in ("href", "gfxdata"):  # The latter is a zipped copy.
            del element.attrib[attribute]
    is_a_link = kind == "fldSimple" and not _HARMLESS_FIELD.match(
        setting(element, ".", "instr") or ""
    )
    if kind in _UNWRAPPED or is_a_link:
        _unwrap(element)
    elif kind == "ruby" and parent is not None:  # A name's pronunciation would give it away.
        for run in reversed(list(element.iter("{*}r"))):
            parent.addnext(run)
        _remove(element)
    elif kind == "tbl" and element.find(".//{*}tr") is None:
        _remove(element)


def _keep_only_the_results_of_fields(tree: _Element) -> None:
    """A field's code may hold a link's target, or fetch a name again."""
    open_fields: list[list[_Element]] = []
    for element in list(tree.iter("{*}fldChar", "{*}instrText")):
        stage = setting(element, ".", "fldCharType")
        if stage == "begin" or not open_fields:
            open_fields.append([])
        open_fields[-1].append(element)
        if stage == "end":
            field = open_fields.pop()
            if not _HARMLESS_FIELD.match("".join(each.text or "" for each in field)):
                for each in field:
                    _remove(each)
    for unclosed in (each for field in open_fields for each in field):
        _remove(unclosed)


def _remove_named_bookmarks(tree: _Element) -> None:
    """Word's own, which cross-references need, begin with an underscore."""
    own = {
        setting(start, ".", "id")
        for start in tree.iter("{*}bookmarkStart")
        if re.fullmatch(r"_\w+", setting(start, ".", "name") or "", re.ASCII)
    }
    for element in list(tree.iter("{*}bookmarkStart", "{*}bookmarkEnd")):
        if setting(element, ".", "id") not in own:
            _remove(element)


def _join_to_the_next(paragraph: _Element) -> None:
    following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
    is_last = following is None or QName(following).localname == "tbl"
    if following is not None and not is_last and paragraph.find("{*}pPr/{*}sectPr") is None:
        at = len(following.findall("{*}pPr"))
        following[at:at] = [each for each in paragraph if QName(each).localname != "pPr"]
        _remove(paragraph)


def _unwrap(element: _Element) -> None:
    for child in list(element):
        element.addprevious(child)
    _remove(element)


def _remove(element: _Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
