"""The names of files in folders and zips."""

import os
import re
from pathlib import PurePath

# Hidden files, the locks that Word leaves, and what Windows and macOS keep for themselves.
_CLUTTER = re.compile(
    r"\.(?!\.?$).*|~\$.*|(?:eh)?thumbs\.db|desktop\.ini|__MACOSX|\$RECYCLE\.BIN"
    r"|System Volume Information",
    re.IGNORECASE,
)
_UNDECODED = re.compile("[\udc80-\udcff]")


def is_clutter(name: str) -> bool:
    return any(map(_CLUTTER.fullmatch, PurePath(name).parts))


def decoded(name: bytes) -> str:
    """A name is too short to tell its encoding by statistics."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("gb18030", "replace")


def readable(path: str) -> str:
    """A file from a Windows zip may keep its GBK name, in a folder whose name is UTF-8."""
    parts = re.split("(/)", path)
    return "".join(decoded(os.fsencode(p)) if _UNDECODED.search(p) else p for p in parts)
