"""Settle each person's part in a theft case from the whole document.

A model reads one sentence at a time, and learned mostly from the facts of cases, where nearly
everyone is a suspect or a victim and every sum is stolen.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from legal_ner_core.document import Entity, holds, in_reading_order
from legal_ner_core.judgment.loot import with_sums_corrected
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.names import mentions_of
from legal_ner_core.judgment.titles import Part
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading

Entities = tuple[Entity, ...]

CAST = ("suspect", "victim")
_BYSTANDER = "person"
_BYSTANDERS = (
    Part.WITNESS,
    Part.COUNSEL,
    Part.PROSECUTOR,
    Part.JUDGE,
    Part.CLERK,
    Part.COURT_STAFF,
)
_LABELS = {
    **dict.fromkeys((Part.DEFENDANT, Part.ACCOMPLICE, Part.COMPANION), "suspect"),
    Part.VICTIM: "victim",
    **dict.fromkeys(_BYSTANDERS, _BYSTANDER),
}
_LONGER_MASK = Pattern(
    r"某(?:[某甲乙丙丁戊己庚]|\d(?![\d年月日时元万次]))",
    finds=["某甲", "某2"],
    ignores=["某2019年"],
)


def set_apart(text: str, entities: Iterable[Entity]) -> tuple[Entities, Entities]:
    """The entities that stand, and as plain people those who have another part in the case."""
    reading = Reading(text)
    found = with_sums_corrected(reading, entities)
    mentions = whole_mentions(reading, found)
    by_title = {mention.span[0]: label_by_title(mention) for mention in mentions}
    labels = _labels(mentions)
    standing, others = [], []
    for entity in found:
        label = by_title.get(entity.start) or labels.get(reading.part(*entity.span))
        if entity.label in CAST and label == _BYSTANDER:
            others.append(replace(entity, label=_BYSTANDER))
        else:
            standing.append(entity)
    settled = list(_settled(reading, mentions, labels, standing))
    return _with_people(standing, settled), tuple(others)


def whole_mentions(reading: Reading, entities: Sequence[Entity]) -> list[Mention]:
    """邵某 is not mentioned in 邵某某 or 邵某2."""
    mentions = mentions_of(reading, entities)
    return [m for m in mentions if not _LONGER_MASK.match(m.name[-1] + reading.after(m.span[1]))]


def label_by_title(mention: Mention) -> str | None:
    parts = (*mention.parts, mention.shared_part)
    return next((_LABELS[part] for part in parts if part in _LABELS), None)


def _labels(mentions: Sequence[Mention]) -> dict[str, str]:
    """By name, where all its titles agree: two people may share a masked name."""
    given = defaultdict(set)
    for mention in mentions:
        if label := label_by_title(mention):
            given[mention.name].add(label)
    return {name: labels.pop() for name, labels in given.items() if len(labels) == 1}


def _settled(
    reading: Reading,
    mentions: Sequence[Mention],
    labels: Mapping[str, str],
    found: Sequence[Entity],
) -> Iterator[Entity]:
    """Every mention of those whom the model gave their titled part at least once.

    One that the model missed or miscast takes the score of the person's surest mention.
    """
    as_found = {entity.key: entity for entity in found}
    surest = {
        (reading.part(*entity.span), entity.label): entity.score
        for entity in sorted(found, key=lambda entity: entity.score or 0)
    }
    for mention in mentions:
        (start, end), label = mention.span, labels.get(mention.name)
        if label in CAST and (mention.name, label) in surest:
            words, score = reading.typed[start:end], surest[mention.name, label]
            yield as_found.get((start, end, label), Entity(start, end, label, words, score))


def _with_people(found: Sequence[Entity], people: Sequence[Entity]) -> Entities:
    """A person may lie within an entity of another kind, and replaces whatever else overlaps."""
    person_at = {at: person for person in people for at in range(person.start, person.end)}

    def stays(entity: Entity) -> bool:
        met = {person_at[at] for at in range(entity.start, entity.end) if at in person_at}
        return all(entity.label not in CAST and holds(entity, person) for person in met)

    return tuple(in_reading_order([*filter(stays, found), *people]))
