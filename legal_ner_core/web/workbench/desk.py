"""What one visitor has open. It lives in their session only."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from secrets import token_hex

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.masking.policies import Rules
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span


@dataclass
class Desk:
    histories: list[list[Case]] = field(default_factory=list)  # Each case, after all it has been.
    current: int = 0
    chosen: Span | None = None
    editing: int | None = None  # The line of the record that is being corrected.
    thresholds: list[Decimal | None] = field(default_factory=lambda: [None, None, None])
    rules: Rules = field(default_factory=lambda: Rules("current"))  # For a new document.
    saved: list[Case] = field(default_factory=list)  # As a review file holds them.
    failures: list[LegalNerError] = field(default_factory=list)
    uploads_key: str = field(default_factory=token_hex)  # A new key empties the uploader.
    uploads_read: set[str] = field(default_factory=set)

    @property
    def cases(self) -> list[Case]:
        return [history[-1] for history in self.histories]

    @property
    def case(self) -> Case:
        return self.histories[self.current][-1]

    @property
    def can_undo(self) -> bool:
        return len(self.histories[self.current]) > 1

    def is_unsaved(self, case: Case) -> bool:
        return case.is_corrected and case not in self.saved

    def add(self, case: Case) -> int:
        """Gives its place. One that is open already, corrected since or not, is not doubled."""
        for number, history in enumerate(self.histories):
            is_named_so = history[-1].name.startswith(case.name)
            if is_named_so and replace(case, name=history[-1].name) in history:
                return number
        # Exports tell documents apart by name.
        taken, name, copy = {each.name for each in self.cases}, case.name, 1
        while name in taken:
            copy += 1
            name = f"{case.name} ({copy})"
        self.histories.append([replace(case, name=name)])
        return len(self.histories) - 1

    def close(self) -> None:
        del self.histories[self.current]
        self.turn_to(max(0, min(self.current, len(self.histories) - 1)))

    def turn_to(self, number: int) -> None:
        self.current, self.chosen, self.editing = number, None, None

    def choose(self, start: int, end: int) -> None:
        visible = self.case.judgment.reading.passage((max(start, 0), end))
        visible = visible[: len(visible.text.rstrip("\n"))]
        self.chosen = visible.span if visible else None

    def correct(self, case: Case) -> None:
        if case != self.case:
            self.histories[self.current].append(case)

    def mask_by(self, rules: Rules) -> None:
        self.rules = rules
        for history in self.histories:
            if history[-1].rules != rules:
                history.append(replace(history[-1], rules=rules))

    def undo(self) -> None:
        if self.can_undo:
            self.histories[self.current].pop()


def desk() -> Desk:
    return st.session_state.setdefault("desk", Desk())
