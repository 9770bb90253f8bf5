"""Check a file of predictions against its gold, and put it in the gold's order."""

from dataclasses import replace

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import Fault
from legal_ner_core.formats.corpus import Corpus, span_fault

_OTHER_TEXT = Fault.saying("corpus_other_text")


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
            surplus = "corpus_surplus_sentence" if by_order else "corpus_unknown_id"
            faults = [Fault.saying(surplus, count=len(wanted), id=key)]
        predictions.faults += [(predictions.lines[number - 1], fault) for fault in faults]
    missing = "corpus_missing_sentence" if by_order else "corpus_missing_id"
    predictions.raise_faults(*(Fault.saying(missing, id=key) for key in keys if key not in found))
    return [found[key] for key in keys]


def _faults(document: Document, text: str, labels: dict[str, str]) -> list[Fault]:
    known = ", ".join(labels.values())
    faults = [
        Fault.saying("corpus_unknown_label", label=label, known=known)
        for label in dict.fromkeys(entity.label for entity in document.entities)
        if label.casefold() not in labels
    ]
    if not document.text:  # Otherwise the spans were checked when the file was read.
        faults += filter(None, (span_fault(entity, text) for entity in document.entities))
    elif document.text != text:
        faults.append(_OTHER_TEXT)
    return faults
