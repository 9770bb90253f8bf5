"""A file of documents as it was read, with what is needed to point at a fault in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import Fault, LegalNerError, listing


@dataclass
class Corpus:
    name: str
    has_ids: bool = True  # A file of tags has none, so its documents are known by their order.
    documents: list[Document] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # Where each document starts.
    ill_formed_runs: int = 0
    has_unread_records: bool = False  # Then nobody can say which documents are missing.
    faults: list[tuple[int, Fault]] = field(default_factory=list)
    is_numbered_by_a_tool: bool = False  # Then another export numbers the same texts otherwise.
    unlabelled: list[str] = field(default_factory=list)  # The texts of tasks that were left out.
    left_out: list[str] = field(default_factory=list)  # Their ids.
    noted: Counter[str] = field(default_factory=Counter)
    remarks: list[Fault] = field(default_factory=list)  # Notes that give more than a count.

    def note(self, key: str, count: int) -> None:
        """Count a choice that reading made, and that the user should know of."""
        self.noted += Counter({key: count})

    @property
    def notes(self) -> list[Fault]:
        noted = {**self.noted, **+Counter(scores_ill_formed=self.ill_formed_runs)}
        counts = (Fault.saying(key, name=self.name, count=count) for key, count in noted.items())
        return [*counts, *self.remarks]

    def add(self, line: int, document: Document) -> None:
        self.lines.append(line)
        self.documents.append(document)

    def raise_faults(self, *about_the_file: Fault) -> None:
        by_line = [
            Fault.saying("corpus_on_line", line=line, fault=fault)
            for line, fault in sorted(self.faults)
        ]
        if faults := [*by_line, *(() if self.has_unread_records else about_the_file)]:
            raise unusable(self.name, faults)


def unusable(name: str, faults: Sequence[Fault]) -> LegalNerError:
    heading = Fault.saying("corpus_unusable", name=name)
    return listing(heading.english, faults, heading.chinese)


def span_fault(entity: Entity, text: str) -> Fault | None:
    """What is wrong with the entity's place in the text, if anything."""
    start, end, _ = entity.key
    span = f"[{start}, {end})"
    if entity.text and entity.text != text[start:end] and entity.text == text[start : end + 1]:
        return Fault.saying("span_inclusive", span=span)
    if not 0 <= start < end:
        return Fault.saying("span_empty", span=span)
    if end > len(text):
        return Fault.saying("span_past_text", span=span, length=len(text))
    if entity.text and entity.text != text[start:end]:
        return Fault.saying("span_other_text", span=span)
    return None
