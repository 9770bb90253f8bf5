"""A file of documents as it was read, with what is needed to point at a fault in it."""

from dataclasses import dataclass, field

from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import listing


@dataclass
class Corpus:
    name: str
    has_ids: bool = True  # A file of tags has none, so its documents are known by their order.
    documents: list[Document] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # Where each document starts.
    ill_formed_runs: int = 0
    faults: list[tuple[int, str]] = field(default_factory=list)

    def add(self, line: int, document: Document) -> None:
        self.lines.append(line)
        self.documents.append(document)

    def raise_faults(self, *about_the_file: str) -> None:
        by_line = [f"line {line}: {fault}" for line, fault in sorted(self.faults)]
        if faults := [*by_line, *about_the_file]:
            raise listing(f"{self.name} cannot be used:", faults)


def span_fault(entity: Entity, text: str) -> str | None:
    """What is wrong with the entity's place in the text, if anything."""
    start, end, _ = entity.key
    span = f"the span [{start}, {end})"
    if entity.text and entity.text != text[start:end] and entity.text == text[start : end + 1]:
        return f"{span} is one short of its text: the ends look inclusive. Add 1 to each end."
    if not 0 <= start < end:
        return f"{span} is empty or negative. Count from 0, with the end exclusive."
    if end > len(text):
        return f"{span} runs past the text's {len(text)} characters. Count characters, not bytes."
    if entity.text and entity.text != text[start:end]:
        return f"{span} does not hold the entity's text. Count code points from 0, spaces included."
    return None
