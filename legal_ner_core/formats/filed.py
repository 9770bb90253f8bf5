"""A document as a file gave it, and what stands in the place of one that cannot be used."""

import errno
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from legal_ner_core.document import Document
from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.names import readable

_CONTEXT = 4  # Characters on each side of an unsure one, to find it by on the page.
_SYSTEM_FAULTS: dict[int | None, str] = {
    errno.EACCES: "system_denied",
    errno.EEXIST: "system_exists",
    errno.EISDIR: "system_is_folder",
    errno.ENOENT: "system_absent",
    errno.ENOSPC: "system_full",
    errno.ENOTDIR: "system_no_folder",
    errno.EROFS: "system_read_only",
}


@dataclass(frozen=True)
class Ocr:
    pages: tuple[int, ...]  # Counted from 1.
    unsure: tuple[int, ...]  # Offsets of characters.


@dataclass(frozen=True)
class Filed(Document):
    columns: Mapping[str, Any] = field(default_factory=dict, hash=False)  # The rest of its row.
    is_row: bool = False  # Of a batch or a table, which gives one result for each.
    ocr: Ocr | None = None
    losses: tuple[Fault, ...] = ()  # Where the text may differ from what the file shows.
    word_file: bytes | None = field(default=None, repr=False)  # A docx, to be masked in place.

    def cautions(self, *, listing_unsure: bool = True) -> list[Fault]:
        """What a person should check against the file."""
        if not self.ocr:
            return list(self.losses)
        cautions = [Fault.saying("ocr_was_used", count=len(self.ocr.pages)), *self.losses]
        if listing_unsure and (unsure := self.unsure_in_context()):
            cautions.append(
                Fault.saying("ocr_unsure", count=len(self.ocr.unsure), places="  ".join(unsure))
            )
        return cautions

    def part(self, name: str, text: str, start: int) -> Self:
        """One of several judgments in the file."""
        inside = range(start, start + len(text))
        ocr = self.ocr and replace(
            self.ocr, unsure=tuple(n - start for n in self.ocr.unsure if n in inside)
        )
        word_file = self.word_file if text == self.text else None
        return replace(self, id=name, text=text, ocr=ocr, word_file=word_file)

    def unsure_in_context(self) -> list[str]:
        return list(map(self._in_context, self.ocr.unsure if self.ocr else ()))

    def _in_context(self, offset: int) -> str:
        before = self.text[max(offset - _CONTEXT, 0) : offset]
        after = self.text[offset + 1 : offset + 1 + _CONTEXT]
        return "".join(f"{before}【{self.text[offset]}】{after}".split())


class Failure(NamedTuple):
    error: Exception
    about: str | Fault | None = None  # Unless the error names its file.

    def fault(self) -> Fault:
        error, about = self.error, self.about
        if isinstance(error, LegalNerError):
            cause = Fault(str(error), error.chinese)
        elif isinstance(error, OSError) and error.strerror:
            about = error.filename and readable(str(error.filename))
            known = _SYSTEM_FAULTS.get(error.errno)
            cause = Fault.saying(known) if known else Fault(*[f"{error.strerror}."] * 2)
        else:
            cause = Fault(str(error), str(error))
        return Fault.saying("input_about", about=about, fault=cause) if about else cause


def filed(document: Document) -> Filed:
    return document if isinstance(document, Filed) else Filed(**vars(document))
