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
        return cls.parse(read_text(path), str(path))

    @classmethod
    def parse(cls, text: str, name: str) -> Self:
        try:
            content = json.loads(text)
        except json.JSONDecodeError as error:
            raise LegalNerError(
                f"{name}, line {error.lineno}: this is not valid JSON.",
                f"{name} 的第 {error.lineno} 行不是有效的 JSON。",
            ) from error
        version = content.get("format_version") if isinstance(content, dict) else None
        if not isinstance(version, int):
            raise LegalNerError(
                f'{name} has no "format_version", so it is not a legal-ner file.',
                f"{name} 不是 legal-ner 保存的文件。",
            )
        if version > cls.model_fields["format_version"].default:
            raise LegalNerError(
                f"{name} is in the newer format {version}. Upgrade legal-ner.",
                f"{name} 由更新的版本保存，请升级 legal-ner。",
            )
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            raise listing(
                f"{name} cannot be used:", invalid_fields(error), f"{name} 无法使用："
            ) from error

    def content(self, indent: int | None = 2) -> bytes:
        return f"{self.model_dump_json(indent=indent, exclude_none=True)}\n".encode()

    def write(self, path: Path, indent: int | None = 2) -> None:
        write_bytes(path, self.content(indent))
