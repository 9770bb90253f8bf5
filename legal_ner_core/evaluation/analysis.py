"""Where predictions go wrong: errors by kind, confusions, and scores on slices of the entities."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.scores import Counts, count

Kind = Literal["wrong_type", "wrong_boundary", "missed", "spurious"]
Slicer = Callable[[Entity, Document], str]

_LENGTHS = {2: "1-2", 5: "3-5", 10: "6-10", 20: "11-20"}
_MASK = re.compile("[某*＊×]")


@dataclass(frozen=True)
class Error:
    kind: Kind
    gold: Entity | None
    predicted: Entity | None

    @property
    def entities(self) -> list[Entity]:
        return [entity for entity in (self.gold, self.predicted) if entity]


@dataclass(frozen=True)
class Analysis:
    """Over all spans, nested ones included."""

    errors: dict[Kind, int]
    # Gold label by predicted label on the same span, with None where a side lacks the span.
    confusion: Counter[tuple[str | None, str | None]]
    slices: dict[str, dict[str, Counts]]


def analyse(
    gold: Sequence[Document],
    predicted: Sequence[Sequence[Entity]],
    training: Sequence[Document] | None = None,
) -> Analysis:
    slicers: dict[str, Slicer] = {"length": _length, "nesting": _nesting, "masking": _masking}
    if training is not None:
        known = {_text(entity, document) for document in training for entity in document.entities}
        slicers["training"] = lambda *where: "seen" if _text(*where) in known else "unseen"
    kinds = dict.fromkeys(get_args(Kind), 0)
    confusion: Counter[tuple[str | None, str | None]] = Counter()
    for document, found in zip(gold, predicted, strict=True):
        for _, _, label in {e.key for e in document.entities} & {e.key for e in found}:
            confusion[label, label] += 1
        for error in errors(document.entities, found):
            kinds[error.kind] += 1
            wanted, given = (e.label if e else None for e in (error.gold, error.predicted))
            apart = error.kind == "wrong_boundary"
            confusion.update([(wanted, None), (None, given)] if apart else [(wanted, given)])
    slices = {name: _sliced(gold, predicted, slicer) for name, slicer in slicers.items()}
    return Analysis(kinds, confusion, slices)


def errors(gold: Iterable[Entity], predicted: Iterable[Entity]) -> list[Error]:
    """Each unmatched entity is in exactly one error.

    Entities pair up first by the same span, then by the same label and the largest overlap.
    """
    wanted, found = {e.key: e for e in gold}, {e.key: e for e in predicted}
    missed = [wanted[key] for key in sorted(wanted.keys() - found.keys())]
    spurious = [found[key] for key in sorted(found.keys() - wanted.keys())]
    pairs = [(g, p) for g in missed for p in spurious if _overlap(g, p) > 0]
    pairs.sort(key=lambda pair: -_overlap(*pair))
    candidates = [Error("wrong_type", g, p) for g, p in pairs if g.key[:2] == p.key[:2]]
    candidates += [Error("wrong_boundary", g, p) for g, p in pairs if g.label == p.label]
    candidates += [Error("missed", g, None) for g in missed]
    candidates += [Error("spurious", None, p) for p in spurious]
    chosen, used = [], set[Entity]()
    for error in candidates:
        if used.isdisjoint(error.entities):
            used.update(error.entities)
            chosen.append(error)
    return chosen


def _sliced(
    gold: Sequence[Document], predicted: Sequence[Sequence[Entity]], slicer: Slicer
) -> dict[str, Counts]:
    slices: dict[str, Counts] = defaultdict(Counts)
    for document, found in zip(gold, predicted, strict=True):
        sides: dict[str, tuple[list[Entity], list[Entity]]] = defaultdict(lambda: ([], []))
        for side, entities in enumerate((document.entities, found)):
            for entity in entities:
                sides[slicer(entity, document)][side].append(entity)
        for name, (wanted, given) in sides.items():
            slices[name] += sum(count(wanted, given, "strict").values(), Counts())
    return dict(sorted(slices.items(), key=lambda item: -item[1].support))


def _overlap(first: Entity, second: Entity) -> int:
    return min(first.end, second.end) - max(first.start, second.start)


def _text(entity: Entity, document: Document) -> str:
    return document.text[entity.start : entity.end]


def _length(entity: Entity, _: Document) -> str:
    return next(
        (name for most, name in _LENGTHS.items() if entity.end - entity.start <= most), "21+"
    )


def _masking(entity: Entity, document: Document) -> str:
    return "masked" if _MASK.search(_text(entity, document)) else "unmasked"


def _nesting(entity: Entity, document: Document) -> str:
    """Judged by the gold for both sides, so that a correct span falls in one slice."""
    inside = any(
        _overlap(entity, other) == entity.end - entity.start and other.label != entity.label
        for other in document.entities
        if other.key[:2] != entity.key[:2]
    )
    return "inner" if inside else "outer"
