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
            raise LegalNerError.saying(
                "limit_not_a_number", variable=self.variable, default=self.default
            )
        return int(setting)


class CharacterLimit(Limit):
    def check(self, text: str) -> None:
        if len(text) > (most := self.most):
            raise LegalNerError.saying(
                "limit_on_text", length=len(text), most=most, variable=self.variable
            )


@dataclass(frozen=True)
class FileLimit(Limit):
    phrase: str  # It names the unit.
    scale: int = 1  # Of what is counted, to one unit.

    def check(self, count: int, name: str) -> None:
        if count > (most := self.most) * self.scale:
            raise LegalNerError.saying(self.phrase, name=name, most=most, variable=self.variable)


LOOPBACK = ("127.0.0.1", "localhost", "::1")  # An app on any other address is shared.

DOCUMENT = CharacterLimit("LEGAL_NER_MAX_CHARACTERS", 500_000)
SIDE_BY_SIDE = CharacterLimit("LEGAL_NER_MAX_COMPARE_CHARACTERS", 20_000)
FILE = FileLimit("LEGAL_NER_MAX_FILE_MB", 50, "limit_on_size", 2**20)
UNPACKED = FileLimit("LEGAL_NER_MAX_DOCX_MB", 50, "limit_on_unpacked", 2**20)
UNPACKED_MANY = FileLimit("LEGAL_NER_MAX_ZIP_MB", 500, "limit_on_unpacked", 2**20)
PAGES = FileLimit("LEGAL_NER_MAX_PDF_PAGES", 1000, "limit_on_pages")
PDF_CHARACTERS = FileLimit(DOCUMENT.variable, DOCUMENT.default, "limit_on_characters")
UPLOADS = FileLimit("LEGAL_NER_MAX_FILES", 200, "limit_on_files")
OPEN_DOCUMENTS = FileLimit(UPLOADS.variable, UPLOADS.default, "limit_on_documents")
SUBMISSION_MEGABYTES = Limit("LEGAL_NER_MAX_SUBMISSION_MB", 20)
SUBMISSION_SPANS = Limit("LEGAL_NER_MAX_SUBMISSION_SPANS", 1000)
SUBMISSION_RUNS = Limit("LEGAL_NER_MAX_SUBMISSION_RUNS", 20)
SUBMISSION_NAME = Limit("LEGAL_NER_MAX_SUBMISSION_NAME", 64)
UPLOADS_PER_HOUR = Limit("LEGAL_NER_MAX_UPLOADS_PER_HOUR", 10)
