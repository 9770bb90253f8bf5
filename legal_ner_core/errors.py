"""Errors that a user can act on."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from pydantic import ValidationError

from legal_ner_core.wording import Language, phrase

MOST_FAULTS_LISTED = 20


class LegalNerError(Exception):
    """A fault in the input or the set-up. The message gives its cause and its remedy.

    Errors that a visitor to the app can meet carry the same message in `chinese`.
    """

    def __init__(self, message: str, chinese: str | None = None) -> None:
        super().__init__(message)
        self.chinese = chinese or message

    @classmethod
    def saying(cls, key: str, /, **values: object) -> Self:
        return cls(*Fault.saying(key, **values))


class UnavailableError(LegalNerError):
    """A model, its encoder or a track's data is not on this computer."""


class Fault(NamedTuple):
    english: str
    chinese: str

    @classmethod
    def saying(cls, key: str, /, **values: object) -> Self:
        """A phrase of `wording` in both languages. A value that is a `Fault` is given in each."""

        def said(language: Language) -> str:
            own = {k: v.spoken(language) if isinstance(v, Fault) else v for k, v in values.items()}
            return phrase(key, language, **own)

        return cls(said("en"), said("zh"))

    def spoken(self, language: Language) -> str:
        return self.chinese if language == "zh" else self.english


def listing(heading: str, faults: Sequence[Fault], chinese: str | None = None) -> LegalNerError:
    lines = [Fault(heading, chinese or heading), *faults[:MOST_FAULTS_LISTED]]
    if (more := len(faults) - MOST_FAULTS_LISTED) > 0:
        lines.append(Fault.saying("more_faults", count=more))
    return LegalNerError(*map("\n  ".join, zip(*lines, strict=True)))


def invalid_fields(error: ValidationError) -> list[Fault]:
    """Which fields are wrong and why, without their values, which may be case text."""
    causes = (
        ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        for fault in error.errors()
    )
    return [Fault.saying("invalid_field", cause=cause) for cause in causes]
