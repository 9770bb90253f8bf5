"""Several models' results on one text, lined up. It knows nothing of Streamlit."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.text.sentences import sentence_spans


@dataclass(frozen=True)
class Result:
    entities: Sequence[Entity]
    seconds: float
    left_out: frozenset[int] = frozenset()  # The sentences that the model did not read.


@dataclass(frozen=True)
class Finding:
    """One span and label, with the probability from each model that found it."""

    entity: Entity
    sentence: int  # Counted from 1.
    scores: Mapping[str, float | None]
    disputed: bool


class Comparison:
    def __init__(self, text: str, outcomes: Mapping[str, Result | LegalNerError | None]) -> None:
        """A model that is still to read has no outcome."""
        self.text, self.outcomes = text, outcomes
        self.results = {model: r for model, r in outcomes.items() if isinstance(r, Result)}
        self.sentences = sentence_spans(text)
        starts = [start for start, _ in self.sentences]
        scores: dict[tuple[int, int, str], dict[str, float | None]] = {}
        for model, result in self.results.items():
            for entity in result.entities:
                scores.setdefault(entity.key, {})[model] = entity.score
        self.findings = [
            Finding(
                Entity(start, end, label, text[start:end]),
                sentence := bisect_right(starts, start),
                by_model,
                disputed=len(by_model) < self.readers(sentence),
            )
            for (start, end, label), by_model in sorted(scores.items())
        ]

    def readers(self, sentence: int) -> int:
        return sum(sentence not in result.left_out for result in self.results.values())

    def filtered(self, labels: Collection[str], only_disputed: bool) -> list[Finding]:
        """No labels means all of them."""
        return [
            finding
            for finding in self.findings
            if (not labels or finding.entity.label in labels)
            and (finding.disputed or not only_disputed)
        ]

    def to_csv(self) -> bytes:
        rows: list[exports.Row] = [("sentence", "start", "end", "label", "text", *self.results)]
        for finding in self.findings:
            scores = (exports.rounded(finding.scores.get(model)) for model in self.results)
            rows.append((finding.sentence, *finding.entity.key, finding.entity.text, *scores))
        return exports.to_csv(rows)

    def to_jsonl(self) -> bytes:
        """A line for each model, with the model's name as its id."""
        return exports.to_jsonl(
            exports.span_record(Document(model, self.text, tuple(result.entities)))
            for model, result in self.results.items()
        )
