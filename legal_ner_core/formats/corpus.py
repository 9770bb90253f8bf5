"""A file of documents as it was read, with what is needed to point at a fault in it."""

from dataclasses import dataclass, field

from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import Fault, listing


@dataclass
class Corpus:
    name: str
    has_ids: bool = True  # A file of tags has none, so its documents are known by their order.
    documents: list[Document] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # Where each document starts.
    ill_formed_runs: int = 0
    faults: list[tuple[int, Fault]] = field(default_factory=list)

    def add(self, line: int, document: Document) -> None:
        self.lines.append(line)
        self.documents.append(document)

    def raise_faults(self, *about_the_file: Fault) -> None:
        by_line = [
            Fault(f"line {line}: {fault.english}", f"第 {line} 行：{fault.chinese}")
            for line, fault in sorted(self.faults)
        ]
        if faults := [*by_line, *about_the_file]:
            raise listing(f"{self.name} cannot be used:", faults, f"{self.name} 无法使用：")


def span_fault(entity: Entity, text: str) -> Fault | None:
    """What is wrong with the entity's place in the text, if anything."""
    start, end, _ = entity.key
    span = f"[{start}, {end})"
    if entity.text and entity.text != text[start:end] and entity.text == text[start : end + 1]:
        return Fault(
            f"the span {span} is one short of its text: the ends look inclusive. "
            "Add 1 to each end.",
            f"范围 {span} 比实体文本少一个字，end 似乎包含了末字。请把每个 end 加 1。",
        )
    if not 0 <= start < end:
        return Fault(
            f"the span {span} is empty or negative. Count from 0, with the end exclusive.",
            f"范围 {span} 为空或为负。请从 0 计数，end 不含末字。",
        )
    if end > len(text):
        return Fault(
            f"the span {span} runs past the text's {len(text)} characters. "
            "Count characters, not bytes.",
            f"范围 {span} 超出了文本的 {len(text)} 个字。请按字符而非字节计数。",
        )
    if entity.text and entity.text != text[start:end]:
        return Fault(
            f"the span {span} does not hold the entity's text. "
            "Count code points from 0, spaces included.",
            f"范围 {span} 内的文字与实体文本不符。请从 0 按字符计数，空格也算在内。",
        )
    return None
