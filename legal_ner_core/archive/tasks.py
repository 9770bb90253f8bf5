"""What a run does with a batch. A task must be picklable, since a cluster's workers run it too."""

from collections.abc import Sequence
from dataclasses import replace

from legal_ner_core.archive.batches import Batch, Results
from legal_ner_core.document import Entity
from legal_ner_core.judgment.fields import record_of
from legal_ner_core.judgment.kinds import domain_for
from legal_ner_core.reader import Loader, Reader
from legal_ner_core.text.checks import has_chinese
from legal_ner_core.wording import Language


def entities(domain: str | None, load: Loader, batch: Batch) -> Results:
    """Each document's spans and scores. Without `domain`, each has the one that suits it."""
    domains = {d.text: domain or domain_for(d.text) for d in batch if has_chinese(d.text)}
    found: dict[str, Sequence[Entity]] = {}
    for each in dict.fromkeys(domains.values()):
        texts = [text for text, own in domains.items() if own == each]
        found |= zip(texts, load(each).extract_many(texts), strict=True)
    return [[(*e.key, e.score) for e in found.get(document.text, ())] for document in batch]


def with_entities(batch: Batch, found: Results) -> Batch:
    return [
        replace(d, entities=tuple(Entity(i, j, label, d.text[i:j], p) for i, j, label, p in spans))
        for d, spans in zip(batch, found, strict=True)
    ]


def records(language: Language, load: Loader, batch: Batch) -> Results:
    judgments = Reader(load).read([document.text for document in batch])
    return [record_of(judgment, language) for judgment in judgments]
