"""JSON files that users keep, each stamped with the version of its format."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from legal_ner_core.errors import LegalNerError, invalid_fields, listing
from legal_ner_core.formats.files import read_text, write_bytes


class VersionedFile(BaseModel):
    """A subclass whose format changes raises the default below and migrates older files."""

    format_version: int = 1

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            content = json.loads(read_text(path))
        except json.JSONDecodeError as error:
            raise LegalNerError(f"{path}, line {error.lineno}: this is not valid JSON.") from error
        version = content.get("format_version") if isinstance(content, dict) else None
        if not isinstance(version, int):
            raise LegalNerError(f'{path} has no "format_version", so it is not a legal-ner file.')
        if version > cls.model_fields["format_version"].default:
            raise LegalNerError(f"{path} is in the newer format {version}. Upgrade legal-ner.")
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            raise listing(f"{path} cannot be used:", invalid_fields(error)) from error

    def write(self, path: Path, indent: int | None = 2) -> None:
        write_bytes(path, f"{self.model_dump_json(indent=indent, exclude_none=True)}\n".encode())
