"""What sets one family of crimes apart: its wording, and the columns of its table."""

from dataclasses import dataclass

from legal_ner_core.text.pattern import Pattern


@dataclass(frozen=True)
class Family:
    domain: str  # Of the model whose labels fill the columns.
    word_columns: tuple[str, ...]
    sum_columns: tuple[str, ...]
    act: Pattern  # The crime is being committed.
    planning: Pattern  # It is only spoken of.
    approach: Pattern  # With goods, this shows the crime though no verb names it.
    completed: Pattern
    failed: Pattern
    intended: Pattern  # Suggests an attempt.
    other_crime: Pattern
    count: Pattern  # How many the document says there were.
