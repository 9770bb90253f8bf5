"""JSON files that users keep, each stamped with the version of its format."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from legal_ner_core.errors import LegalNerError, invalid_fields
from legal_ner_core.formats.corpus import unusable
from legal_ner_core.formats.files import read_text, write_bytes


class VersionedFile(BaseModel):
    """A subclass whose format changes raises the default below and migrates older files."""

    format_version: int = 1

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.parse(read_text(path), str(path))

    @classmethod
    def parse(cls, text: str, name: str) -> Self:
        try:
            content = json.loads(text)
        except json.JSONDecodeError as error:
            raise LegalNerError.saying("stored_not_json", name=name, line=error.lineno) from error
        version = content.get("format_version") if isinstance(content, dict) else None
        if not isinstance(version, int):
            raise LegalNerError.saying("stored_not_ours", name=name)
        if version > cls.model_fields["format_version"].default:
            raise LegalNerError.saying("stored_newer", name=name, version=version)
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            raise unusable(name, invalid_fields(error)) from error

    def content(self, indent: int | None = 2) -> bytes:
        return f"{self.model_dump_json(indent=indent, exclude_none=True)}\n".encode()

    def write(self, path: Path, indent: int | None = 2) -> None:
        write_bytes(path, self.content(indent))
