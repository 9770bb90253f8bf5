"""Check a file of predictions against its gold, and put it in the gold's order."""

from collections import defaultdict
from dataclasses import replace

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import Fault
from legal_ner_core.formats.corpus import Corpus, span_fault
from legal_ner_core.formats.strings import Quoted, count_absent, place


def align(gold: Corpus, predictions: Corpus) -> list[list[Entity]]:
    """Each gold document's predicted entities. Raises with every fault that the file has."""
    by_text = _keys_by_text(gold, predictions)
    by_order = not (by_text or (gold.has_ids and predictions.has_ids))
    keys = _keys(gold, by_order)
    wanted = dict(zip(keys, gold.documents, strict=True))
    used = sorted({entity.label for document in gold.documents for entity in document.entities})
    labels = {label.casefold(): label for label in (*DOMAINS.get(domain_of(used), ()), *used)}
    found, left_out = {}, set(gold.left_out)
    given = by_text or _keys(predictions, by_order)
    for key, line, document in zip(given, predictions.lines, predictions.documents, strict=True):
        if key is None or (key not in wanted and not by_order and key in left_out):
            continue
        if key in wanted:
            faults = _faults(document, wanted[key].text, labels)
            named = (
                replace(e, label=labels.get(e.label.casefold(), e.label)) for e in document.entities
            )
            found[key] = place(named, wanted[key].text)
        else:
            surplus = "corpus_surplus_sentence" if by_order else "corpus_unknown_id"
            about = {"count": len(wanted), "gold": gold.name, "example": keys[0]}
            faults = [Fault.saying(surplus, id=key, **about)]
        predictions.faults += [(line, fault) for fault in faults]
    missing = "corpus_missing_sentence" if by_order else "corpus_missing_id"
    predictions.raise_faults(*(Fault.saying(missing, id=key) for key in keys if key not in found))
    aligned = [found[key] for key in keys]
    if (absent := count_absent(gold.documents, aligned)) is not None:
        predictions.noted["corpus_strings_placed"] = absent
    return aligned


def _keys(corpus: Corpus, by_order: bool) -> list[str]:
    return [str(n) if by_order else d.id for n, d in enumerate(corpus.documents, 1)]


def _keys_by_text(gold: Corpus, predictions: Corpus) -> list[str | None]:
    """Each prediction's id in the gold, or None for a task that the gold leaves unlabelled.

    Texts pair two files only where ids cannot, because an annotation tool gave its own or because
    none is shared, and only if every text finds its place. Otherwise the list is empty.
    """
    shares_ids = not {d.id for d in gold.documents}.isdisjoint(d.id for d in predictions.documents)
    if shares_ids and not (gold.is_numbered_by_a_tool or predictions.is_numbered_by_a_tool):
        return []
    free: dict[str, list[str | None]] = defaultdict(list)
    for document in gold.documents:
        free[document.text].append(document.id)
    for text in gold.unlabelled:
        free[text].append(None)
    keys = []
    for document in predictions.documents:
        if not (ids := free[document.text]):
            return []
        keys.append(ids.pop(ids.index(document.id) if document.id in ids else 0))
    return keys


def _faults(document: Document, text: str, labels: dict[str, str]) -> list[Fault]:
    known = ", ".join(labels.values())
    faults = [
        Fault.saying("corpus_unknown_label", label=label, known=known)
        for label in dict.fromkeys(entity.label for entity in document.entities)
        if label.casefold() not in labels
    ]
    if not document.text:  # Otherwise the spans were checked when the file was read.
        located = (e for e in document.entities if not isinstance(e, Quoted))
        faults += filter(None, (span_fault(entity, text) for entity in located))
    elif document.text != text:
        faults.append(Fault.saying("corpus_other_text", id=document.id))
    return faults
