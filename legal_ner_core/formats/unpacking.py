"""The documents in one file. A zip, a table or a batch gives several."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from legal_ner_core import limits
from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats import batches, court, names, sheets, tables
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.kinds import kind_of, naming_damage
from legal_ner_core.formats.rows import ColumnNeededError
from legal_ner_core.text.checks import check_readable, has_chinese

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flags of a file in a zip.
_LONGEST_SCRAP = 100


def documents_in(name: str, content: bytes, column: str | None = None) -> Iterator[Filed | Failure]:
    """In order, with a failure in the place of each that cannot be used.

    `column` names the text's column. If it is needed, a failure holds a `ColumnNeededError`.
    """
    return checked(unchecked_in(name, content, column), name)


def unchecked_in(
    name: str, content: bytes, column: str | None = None, *, is_zipped: bool = False
) -> Iterator[Filed | Failure]:
    """A text may be blank, or not Chinese."""
    limits.FILE.check(len(content), name)
    kind = kind_of(content, name)
    if kind == "zip" and is_zipped:
        raise LegalNerError.saying("input_zip_in_zip", name=name)
    if kind == "zip":
        yield from _unzipped(name, content, column)
    elif kind == "workbook":
        yield from tables.documents(sheets.of_workbook(content, name), name, column)
    elif kind != "text":
        yield court.read(content, name)
    elif batches.is_batch(content, name):
        yield from _batch(name, content, column)
    elif tables.is_table(text := decode(content, name), name):
        sheet = court.html.cells(text) if court.html.is_markup(text) else sheets.of_csv(text, name)
        yield from tables.documents({"": sheet}, name, column)
    else:
        yield court.of_text(text, name)


def checked(items: Iterable[Filed | Failure], name: str) -> Iterator[Filed | Failure]:
    """Never raises, and never gives nothing."""
    is_empty = True
    try:
        for item in items:
            is_empty = False
            yield item if isinstance(item, Failure) else _usable(item, name)
    except (LegalNerError, OSError) as error:
        yield Failure(error)
    else:
        if is_empty:
            yield Failure(LegalNerError.saying("input_no_documents", name=name))


def _batch(name: str, content: bytes, column: str | None) -> Iterator[Filed | Failure]:
    try:
        yield from batches.documents(io.BytesIO(content), name, column)
    except ColumnNeededError as error:
        error.resume = partial(_batch, name, content)
        raise


def _unzipped(name: str, content: bytes, column: str | None) -> Iterator[Filed | Failure]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        named = ((_name_of(entry), entry) for entry in archive.infolist())
        files = [
            (own, e) for own, e in named if not own.endswith("/") and not names.is_clutter(own)
        ]
        limits.UPLOADS.check(len(files), name)
        limits.UNPACKED_MANY.check(sum(entry.file_size for _, entry in files), name)
        if any(entry.flag_bits & _ENCRYPTED for _, entry in files):
            raise LegalNerError.saying("input_has_password", name=name)
        for own, entry in sorted(files, key=lambda pair: pair[0].split("/")):
            yield from checked(_member(archive, entry, f"{name}/{own}", column), f"{name}/{own}")


def _member(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, column: str | None
) -> Iterator[Filed | Failure]:
    limits.FILE.check(entry.file_size, name)
    with naming_damage(name):
        try:
            content = archive.read(entry)
        except NotImplementedError as error:  # Such as the Deflate64 of Windows.
            raise LegalNerError.saying("input_other_archive", name=name) from error
    yield from unchecked_in(name, content, column, is_zipped=True)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Windows writes GBK and macOS UTF-8 without saying so, and `zipfile` takes both for CP437."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename.replace("\\", "/")
    return names.decoded(entry.orig_filename.encode("cp437")).replace("\\", "/")


def _usable(document: Filed, name: str) -> Filed | Failure:
    text, is_whole_file = document.text, document.id == name
    # A batch of sentences may hold a page number or a code. It is kept, so that no id goes missing.
    if not is_whole_file and 0 < len(text.strip()) <= _LONGEST_SCRAP and not has_chinese(text):
        unread = [Fault.saying("batch_not_chinese")] * any(map(str.isalpha, text))
        return replace(document, losses=(*document.losses, *unread))
    try:
        check_readable(text)
    except LegalNerError as error:
        if document.losses and not text.strip():  # They say why it is blank.
            return Failure(LegalNerError(*document.losses[0]), document.id)
        is_named = document.id.startswith(name)
        return Failure(
            error,
            document.id if is_named else Fault.saying("input_at_id", name=name, id=document.id),
        )
    return document
