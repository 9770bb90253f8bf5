"""Errors that a user can act on."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

MOST_FAULTS_LISTED = 20


class LegalNerError(Exception):
    """A fault in the input or the set-up. The message gives its cause and its remedy.

    Errors that a visitor to the app can meet carry the same message in `chinese`.
    """

    def __init__(self, message: str, chinese: str | None = None) -> None:
        super().__init__(message)
        self.chinese = chinese or message


class UnavailableError(LegalNerError):
    """A model, its encoder or a track's data is not on this computer."""


class Fault(NamedTuple):
    english: str
    chinese: str


def listing(heading: str, faults: Sequence[Fault], chinese: str | None = None) -> LegalNerError:
    lines = [Fault(heading, chinese or heading), *faults[:MOST_FAULTS_LISTED]]
    if (more := len(faults) - MOST_FAULTS_LISTED) > 0:
        lines.append(Fault(f"and {more} more.", f"另有 {more} 处。"))
    return LegalNerError(*map("\n  ".join, zip(*lines, strict=True)))


def invalid_fields(error: ValidationError) -> list[Fault]:
    """Which fields are wrong and why, without their values, which may be case text."""
    causes = (
        ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        for fault in error.errors()
    )
    return [Fault(f"{cause}.", f"字段有误（{cause}），请改正。") for cause in causes]
