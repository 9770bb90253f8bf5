"""Rich Text Format, which is often saved under the name .doc."""

import re

from striprtf.striprtf import rtf_to_text

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.filed import Filed
from legal_ner_core.formats.files import decode

# The library would give these as if they were shown, and would leave out a text box.
_HIDDEN_OR_DELETED = re.compile(r"\\(?:v|deleted)1?(?![a-z0-9])")
_AROUND_TEXT_BOX = re.compile(r"\\\*\\shpinst\b|\\shp(?:txt)?\b ?")
_OVERSTRUCK = re.compile(r"\beq\b[^}]{0,200}\\\\o", re.IGNORECASE)  # It drops such a field.
_CELL_END = re.compile(r"\\(?:nest)?cell\b ?")
_DATA, _LARGEST_SEAL = re.compile(r"[0-9a-fA-F\r\n]{100,}"), 60_000  # In hexadecimal.
_LIST_NUMBER = re.compile(r"^ ?(\S{1,8}[.、)）])\t", re.MULTILINE)


def read(content: bytes, name: str) -> Filed:
    source = decode(content.rstrip(b"\0"), name).rstrip()
    if not source.endswith("}"):
        raise LegalNerError.saying("input_damaged", name=name)
    if _HIDDEN_OR_DELETED.search(source):
        raise LegalNerError.saying("input_rtf_hides_text", name=name)
    text = rtf_to_text(_CELL_END.sub(r"\\tab ", _AROUND_TEXT_BOX.sub("", source)))
    # A rare character comes as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    is_pictured = r"\pict" in source and any(
        len(data) > _LARGEST_SEAL for data in _DATA.findall(source)
    )
    lost = {
        "input_unread_pictures": is_pictured,
        "input_guided_characters": _OVERSTRUCK.search(source),
    }
    losses = tuple(Fault.saying(loss) for loss, found in lost.items() if found)
    return Filed(
        name, _LIST_NUMBER.sub(r"\1", text).replace("\t\n", "\n").strip("\n"), losses=losses
    )
