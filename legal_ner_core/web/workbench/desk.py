"""What one visitor has open. It lives in their session only."""

from dataclasses import dataclass, field
from decimal import Decimal
from secrets import token_hex

import streamlit as st

from legal_ner_core.casework.review import Case
from legal_ner_core.errors import LegalNerError
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.reading import Span


@dataclass
class Desk:
    histories: list[list[Case]] = field(default_factory=list)  # Each case, after all it has been.
    current: int = 0
    chosen: Span | None = None
    thresholds: list[Decimal | None] = field(default_factory=lambda: [None, None, None])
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

    def add(self, case: Case) -> None:
        """Exports tell documents apart by name."""
        taken, name, copy = {each.name for each in self.cases}, case.name, 1
        while name in taken:
            copy += 1
            name = f"{case.name} ({copy})"
        self.histories.append([case.model_copy(update={"name": name})])

    def turn_to(self, number: int) -> None:
        self.current, self.chosen = number, None

    def choose(self, start: int, end: int) -> None:
        visible = normalize(self.case.text, max(start, 0), end)
        self.chosen = visible.source_span(0, len(visible.text)) if visible.text else None

    def correct(self, case: Case) -> None:
        if case != self.case:
            self.histories[self.current].append(case)

    def undo(self) -> None:
        if self.can_undo:
            self.histories[self.current].pop()


def desk() -> Desk:
    return st.session_state.setdefault("desk", Desk())
