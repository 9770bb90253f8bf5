"""Text as it comes when copied from a PDF, with a break at the end of every row."""

import re
from unicodedata import east_asian_width

CLOSING = "，。、；：！？”’）》,;:)"


def wrapped(text, width, *, columns=False, closing="anywhere", indent="", words=False, end="\n"):
    """`text` with no row wider than `width` Chinese characters.

    With `columns`, digits and letters are half as wide. A closing mark that does not fit falls
    "anywhere", "hangs" past the margin or "pulls" a character down with it. With `words`, a run of
    digits and letters moves down whole. `indent` starts each paragraph, and `end` ends each row.
    """

    def size(piece):
        return sum(0.5 if columns and east_asian_width(c) in ("Na", "H") else 1 for c in piece)

    unit = "(?:[0-9A-Za-z]{1,18}|.)" if words else "."
    pieces = re.compile(f"{unit}[{CLOSING}]*" if closing == "pulls" else unit)
    rows = []
    for paragraph in text.split("\n"):
        rows.append(indent if paragraph else "")
        used = size(indent)
        for piece in pieces.findall(paragraph):
            if used + size(piece) > width and not (closing == "hangs" and piece in CLOSING):
                rows.append("")
                used = 0
            rows[-1] += piece
            used += size(piece)
    return end.join(rows)


STYLES = {
    "plain": {},
    "columns": {"columns": True, "end": "\r\n"},
    "hanging": {"closing": "hangs", "indent": "\u3000\u3000", "end": " \n"},
    "typeset": {"columns": True, "closing": "pulls", "words": True, "end": "\r"},
    "double-spaced": {"closing": "pulls", "end": "\n\n"},
}
