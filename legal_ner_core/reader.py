"""Text in, `Judgment` out: choose the models by the document, and run the pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from legal_ner_core.charges.table import domain_with_tables
from legal_ner_core.document import Entity
from legal_ner_core.domains import DOMAINS, MASKING
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.filed import Filed
from legal_ner_core.judgment.boundaries import judgments_in
from legal_ner_core.judgment.kinds import GENERAL
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.pipeline import judgment_of
from legal_ner_core.judgment.roles import set_apart
from legal_ner_core.judgment.sections import sections_of
from legal_ner_core.masking.detectors.learned import for_drafts_only
from legal_ner_core.models.storage.sources import models_for_judgments
from legal_ner_core.recognizer import Recognizer, extract_together, first_available
from legal_ner_core.text.checks import check_readable, has_chinese
from legal_ner_core.text.reading import Reading, Span

Loader = Callable[[str], Recognizer]  # Gives the model for a domain.

_WITHOUT_FACTS = ("heading", "parties", "signatures")


class Found(NamedTuple):
    domain: str
    entities: tuple[Entity, ...]
    bystanders: tuple[Entity, ...]


class Part(NamedTuple):
    """One judgment of a file, which begins at `start` in the file's text."""

    name: str
    text: str
    start: int = 0


@dataclass(frozen=True)
class Reader:
    """The general model reads every text too, as only it is sure to label each person and place.
    A reader for `drafts` adds the masking model."""

    load: Loader
    drafts: bool = False

    def read(self, texts: Sequence[str], domain: str | None = None) -> list[Judgment]:
        found = self.find(texts, domain)
        return [judgment_of(text, *each) for text, each in zip(texts, found, strict=True)]

    def find(self, texts: Sequence[str], domain: str | None = None) -> list[Found]:
        """Without `domain`, each text has the one that suits it."""
        domains = [domain or domain_with_tables(text) for text in texts]
        others = {GENERAL, MASKING} if self.drafts else {GENERAL}
        entities = self._entities(texts, [{own, *others} for own in domains])
        return [_found(*each) for each in zip(texts, domains, entities, strict=True)]

    def _entities(
        self, texts: Sequence[str], wanted: Sequence[set[str]]
    ) -> list[dict[str, list[Entity]]]:
        """For each text, what the model of each domain that it wants finds in its sentences."""
        found: list[dict[str, list[Entity]]] = [{} for _ in texts]
        numbers = [n for n, text in enumerate(texts) if has_chinese(text)]
        if not (domains := sorted({domain for n in numbers for domain in wanted[n]})):
            return found
        readers = [
            (self.load(d), [_read_by(d, texts[n]) if d in wanted[n] else [] for n in numbers])
            for d in domains
        ]
        results = extract_together(readers, [texts[n] for n in numbers], context=False)
        for domain, each in zip(domains, results, strict=True):
            for number, entities in zip(numbers, each, strict=True):
                found[number][domain] = entities
        return found


def _read_by(domain: str, text: str) -> list[Span]:
    """The theft model would take a party's birth and past for the time and place."""
    if not domain.startswith("theft"):
        return [(0, len(text))]
    return [s.span for s in sections_of(Reading(text)) if s.kind not in _WITHOUT_FACTS]


def _found(text: str, domain: str, by_domain: dict[str, list[Entity]]) -> Found:
    own = by_domain.get(domain, [])
    entities, others = set_apart(text, own) if domain.startswith("theft") else (tuple(own), ())
    general = by_domain.get(GENERAL, []) if domain != GENERAL else []
    named = (entity for entity in general if entity.label in ("person", "place"))
    return Found(domain, entities, (*named, *others, *for_drafts_only(by_domain.get(MASKING, []))))


def parts_of(name: str, text: str) -> list[Part]:
    """The first keeps the file's name, and the next is `name#2`."""
    return [
        Part(f"{name}#{number}" if number > 1 else name, text[start:end], start)
        for number, (start, end) in enumerate(judgments_in(Reading(text)), 1)
    ]


def results_for(document: Filed) -> list[Part]:
    """A batch gives one result for each of its ids, whatever a text holds."""
    whole = [Part(document.id, document.text)]
    return whole if document.is_row else parts_of(document.id, document.text)


def check_reads_judgments(recognizer: Recognizer, domain: str) -> None:
    """Without one of the domain's labels, a model would silently drop sums or leave names."""
    if lacking := [label for label in DOMAINS.get(domain, ()) if label not in recognizer.labels]:
        about = {"model": recognizer.name, "domain": domain, "labels": ", ".join(lacking)}
        raise LegalNerError.saying("model_lacks_labels", **about)


@cache
def usual_model(domain: str) -> Recognizer:
    return first_available(models_for_judgments(domain), partial(Recognizer.load, domain=domain))[0]


def read_judgment(text: str) -> Judgment:
    """Of a text that holds several judgments, this gives the first, with a doubt that says so.

    Raises `LegalNerError` if the text is blank, has no Chinese, is not text, or is too long.
    """
    check_readable(text)
    return Reader(usual_model).read([text])[0]


def read_judgments(text: str) -> list[Judgment]:
    """One for each judgment in the text. Its spans count from where that judgment begins."""
    check_readable(text)
    return Reader(usual_model).read([part.text for part in parts_of("", text)])
