"""The parts of a Word file, without those that only say who made it and how."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element

_TYPES = "[Content_Types].xml"
# Each is the last word of a relationship's type.
_UNWANTED = re.compile(
    r"comments\w*|people|.*-properties|thumbnail|custom\w*|glossaryDocument|vbaProject|origin"
    r"|printerSettings|keyMapCustomizations|attachedToolbars|recipientData|webextension\w*"
    r"|classificationlabels|documenttasks|intelligence\w*"
)
_SHOWN_WHERE_CITED = re.compile("image|oleObject|package|chart|aFChunk|control|header|footer")
_NO_TEXT_OF_OURS = re.compile("image|oleObject|package|chart|aFChunk|control")
_A_DOCUMENT = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


class Package:
    def __init__(self, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)
        self.trees: dict[str, _Element] = {
            name: etree.fromstring(self._parts[name], parser)
            for name in self._parts
            if name == _TYPES or name.endswith(".rels") or re.fullmatch(r"word/.*\.xml", name)
        }

    def prune(self) -> None:
        """Keep only the parts that what is left of the document leads to."""
        kept, waiting = {_TYPES}, [""]
        while waiting:
            if (name := waiting.pop()) not in kept:
                kept |= {name, _relations_of(name)}
                waiting += self._wanted_by(name)
        self._parts = {name: part for name, part in self._parts.items() if name in kept}
        self.trees = {name: tree for name, tree in self.trees.items() if name in kept}
        for entry in list(self.trees[_TYPES].iter("{*}Override")):
            if unquote(entry.get("PartName", "")).lstrip("/") not in kept:
                self.trees[_TYPES].remove(entry)
            elif entry.get("ContentType", "").endswith(".main+xml"):  # Its macros are gone.
                entry.set("ContentType", _A_DOCUMENT)

    @property
    def has_pictures(self) -> bool:
        """Or charts or embedded files, whose words cannot be changed either."""
        relations = (r for tree in self.trees.values() for r in tree.iter("{*}Relationship"))
        return any(_NO_TEXT_OF_OURS.fullmatch(_kind(relation)) for relation in relations)

    def content(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, part in self._parts.items():
                if (tree := self.trees.get(name)) is not None:
                    part = etree.tostring(tree, encoding="UTF-8", standalone=True)
                archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    def _wanted_by(self, name: str) -> Iterator[str]:
        relations, tree = self.trees.get(_relations_of(name)), self.trees.get(name)
        if relations is None:
            return
        elements = () if tree is None else tree.iter("{*}*")
        citations = [(e, key, value) for e in elements for key, value in e.items() if _cites(key)]
        cited, gone = {value for _, _, value in citations}, set()
        for relation in list(relations):
            kind, key = _kind(relation), relation.get("Id")
            is_unused = _SHOWN_WHERE_CITED.fullmatch(kind) and key not in cited
            if is_unused or _UNWANTED.fullmatch(kind) or relation.get("TargetMode") == "External":
                relations.remove(relation)
                gone.add(key)
            else:
                path = posixpath.join("/", posixpath.dirname(name), relation.get("Target", ""))
                yield unquote(posixpath.normpath(path)).lstrip("/")
        for element, attribute, value in citations:
            if value in gone:
                del element.attrib[attribute]


def texts_in(content: bytes) -> Iterator[tuple[str, str]]:
    """Each part's name with all that can be read in it, however it is split or encoded."""
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            part = archive.read(name)
            yield name, name
            if part.startswith(b"PK\x03\x04"):  # Such as the workbook behind a chart.
                yield from ((name, text) for _, text in texts_in(part))
            elif name.endswith((".xml", ".rels")):
                yield name, _written(etree.fromstring(part, parser))
            elif name.lower().endswith((".png", ".jpg", ".jpeg", ".gif")):
                # In shorter encodings, packed bytes would spell a name by chance.
                yield name, part.decode(errors="replace")
            else:
                for encoding, start in ("utf-8", 0), ("gbk", 0), ("utf-16le", 0), ("utf-16le", 1):
                    yield name, part[start:].decode(encoding, "replace")


def _written(tree: _Element) -> str:
    """Runs are joined. Sizes and Word's own serial numbers are left out."""
    pieces, values = [], []
    for element in tree.iter("{*}*"):
        kind = etree.QName(element).localname
        if kind in ("p", "tab", "v"):
            pieces.append("|")
        pieces += [(element.text or "") * (kind != "posOffset"), element.tail or ""]
        values += [v for v in element.values() if not re.fullmatch(r"-?[\dA-F]{1,10}", v)]
    return "|".join(["".join(pieces), *values])


def _relations_of(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _kind(relation: _Element) -> str:
    return relation.get("Type", "").rpartition("/")[2]


def _cites(attribute: str) -> bool:
    return "/relationships}" in attribute or attribute.endswith("}relid")
