"""Limits on input. Each is set by an environment variable, and nothing is ever cut to fit one."""

import os
from dataclasses import dataclass

from legal_ner_core.errors import LegalNerError


@dataclass(frozen=True)
class Limit:
    variable: str
    default: int

    @property
    def most(self) -> int:
        setting = os.environ.get(self.variable) or str(self.default)
        if not setting.isdecimal():
            raise LegalNerError(
                f"{self.variable} must be a whole number, such as {self.default}.",
                f"{self.variable} 必须是整数，例如 {self.default}。",
            )
        return int(setting)


class CharacterLimit(Limit):
    def check(self, text: str) -> None:
        if len(text) > (most := self.most):
            raise LegalNerError(
                f"The text has {len(text):,} characters and the limit is {most:,}. "
                f"Split it, or raise {self.variable}.",
                f"文本有 {len(text):,} 字，超过了 {most:,} 字的上限。"
                f"请分段处理，或调高 {self.variable}。",
            )


@dataclass(frozen=True)
class FileLimit(Limit):
    unit: str
    chinese_unit: str
    scale: int = 1  # Of what is counted, to one unit.

    def check(self, count: int, name: str) -> None:
        if count > (most := self.most) * self.scale:
            raise LegalNerError(
                f"{name} is over the limit of {most:,} {self.unit}. "
                f"Split it, or raise {self.variable}.",
                f"{name} 超过了 {most:,} {self.chinese_unit}的上限。"
                f"请拆分后处理，或调高 {self.variable}。",
            )


LOOPBACK = ("127.0.0.1", "localhost", "::1")  # An app on any other address is shared.

DOCUMENT = CharacterLimit("LEGAL_NER_MAX_CHARACTERS", 500_000)
SIDE_BY_SIDE = CharacterLimit("LEGAL_NER_MAX_COMPARE_CHARACTERS", 20_000)
FILE = FileLimit("LEGAL_NER_MAX_FILE_MB", 50, "MB", "MB ", 2**20)
UNPACKED = FileLimit("LEGAL_NER_MAX_DOCX_MB", 50, "MB unpacked", "MB（解压后）", 2**20)
PAGES = FileLimit("LEGAL_NER_MAX_PDF_PAGES", 1000, "pages", "页")
PDF_CHARACTERS = FileLimit(DOCUMENT.variable, DOCUMENT.default, "characters", "字")
UPLOADS = FileLimit("LEGAL_NER_MAX_FILES", 200, "files", "个文件")
SUBMISSION_MEGABYTES = Limit("LEGAL_NER_MAX_SUBMISSION_MB", 20)
SUBMISSION_SPANS = Limit("LEGAL_NER_MAX_SUBMISSION_SPANS", 1000)
SUBMISSION_NAME = Limit("LEGAL_NER_MAX_SUBMISSION_NAME", 64)
UPLOADS_PER_HOUR = Limit("LEGAL_NER_MAX_UPLOADS_PER_HOUR", 10)
