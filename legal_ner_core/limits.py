"""Limits on input. Each is set by an environment variable, and nothing is ever cut to fit one."""

import os
from dataclasses import dataclass

from legal_ner_core.errors import LegalNerError


@dataclass(frozen=True)
class CharacterLimit:
    variable: str
    default: int

    def check(self, text: str) -> None:
        setting = os.environ.get(self.variable) or str(self.default)
        if not setting.isdecimal():
            raise LegalNerError(
                f"{self.variable} must be a whole number, such as {self.default}.",
                f"{self.variable} 必须是整数，例如 {self.default}。",
            )
        if len(text) > (most := int(setting)):
            raise LegalNerError(
                f"The text has {len(text):,} characters and the limit is {most:,}. "
                f"Split it, or raise {self.variable}.",
                f"文本有 {len(text):,} 字，超过了 {most:,} 字的上限。"
                f"请分段处理，或调高 {self.variable}。",
            )


DOCUMENT = CharacterLimit("LEGAL_NER_MAX_CHARACTERS", 500_000)
SIDE_BY_SIDE = CharacterLimit("LEGAL_NER_MAX_COMPARE_CHARACTERS", 20_000)
