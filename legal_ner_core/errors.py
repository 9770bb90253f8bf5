"""Errors that a user can act on."""

from collections.abc import Sequence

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
    """A model or its encoder is not on this computer and cannot be downloaded."""


def listing(heading: str, faults: Sequence[str]) -> LegalNerError:
    lines = [heading, *faults[:MOST_FAULTS_LISTED]]
    if len(faults) > MOST_FAULTS_LISTED:
        lines.append(f"and {len(faults) - MOST_FAULTS_LISTED} more.")
    return LegalNerError("\n  ".join(lines))


def invalid_fields(error: ValidationError) -> list[str]:
    """Which fields are wrong and why, without their values, which may be case text."""
    return [
        ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        for fault in error.errors()
    ]
