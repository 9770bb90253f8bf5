"""Check a file of predictions against its gold, and put it in the gold's order."""

from dataclasses import replace

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import Fault
from legal_ner_core.formats.corpus import Corpus, span_fault

_OTHER_TEXT = Fault(
    "the text differs from the gold's. Keep its characters and its order.",
    "文本与标准答案不同。请保持原文的字符和顺序。",
)


def align(gold: Corpus, predictions: Corpus) -> list[list[Entity]]:
    """Each gold document's predicted entities. Raises with every fault that the file has."""
    by_order = not (gold.has_ids and predictions.has_ids)
    keys = [str(n) if by_order else document.id for n, document in enumerate(gold.documents, 1)]
    wanted = dict(zip(keys, gold.documents, strict=True))
    used = sorted({entity.label for document in gold.documents for entity in document.entities})
    labels = {label.casefold(): label for label in (*DOMAINS.get(domain_of(used), ()), *used)}
    found = {}
    for number, document in enumerate(predictions.documents, 1):
        key = str(number) if by_order else document.id
        if key in wanted:
            faults = _faults(document, wanted[key].text, labels)
            found[key] = [
                replace(e, label=labels.get(e.label.casefold(), e.label)) for e in document.entities
            ]
        else:
            faults = [_surplus(len(wanted)) if by_order else _unknown(key)]
        predictions.faults += [(predictions.lines[number - 1], fault) for fault in faults]
    predictions.raise_faults(*(_missing(key, by_order) for key in keys if key not in found))
    return [found[key] for key in keys]


def _faults(document: Document, text: str, labels: dict[str, str]) -> list[Fault]:
    known = ", ".join(labels.values())
    faults = [
        Fault(
            f"the label {label!r} is unknown. Use one of: {known}.",
            f"标签 {label!r} 不存在。可用的标签有：{known}。",
        )
        for label in dict.fromkeys(entity.label for entity in document.entities)
        if label.casefold() not in labels
    ]
    if not document.text:  # Otherwise the spans were checked when the file was read.
        faults += filter(None, (span_fault(entity, text) for entity in document.entities))
    elif document.text != text:
        faults.append(_OTHER_TEXT)
    return faults


def _surplus(count: int) -> Fault:
    return Fault(
        f"the gold has only {count} sentences. Remove the extra ones.",
        f"标准答案只有 {count} 句，请删去多余的句子。",
    )


def _unknown(key: str) -> Fault:
    return Fault(
        f"the id {key!r} is not in the gold. Use the gold's ids.",
        f"标准答案中没有 id {key!r}，请使用其中的 id。",
    )


def _missing(key: str, by_order: bool) -> Fault:
    english, chinese = (
        (f"sentence {key}", f"第 {key} 句") if by_order else (f"the id {key!r}", f" id {key!r}")
    )
    return Fault(
        f"{english} is missing. Add it, even with no entities.",
        f"缺少{chinese}。即使没有实体，也请补上。",
    )
