"""The changes that make a judgment a draft for publication. A person must check it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal, NamedTuple

from legal_ner_core.document import without_overlaps
from legal_ner_core.judgment.grids import cells_of
from legal_ner_core.judgment.model import Judgment, Person
from legal_ner_core.masking.detectors.companies import companies_in
from legal_ner_core.masking.detectors.health import health_in
from legal_ner_core.masking.detectors.homes import homes_in
from legal_ner_core.masking.detectors.numbers import numbers_in
from legal_ner_core.masking.detectors.schools import schools_in
from legal_ner_core.masking.detectors.tables import details_in_columns, within_cells
from legal_ner_core.masking.operators import Change, masks_for, masks_for_companies, plain_mask
from legal_ner_core.masking.policies import POLICIES, Rules, standings_in
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.reading import Passage, Reading, Span
from legal_ner_core.text.words import WordMatcher

AdditionKind = Literal["name", "deletion"]


class Addition(NamedTuple):
    """Words that a person says must go. A name is masked wherever it stands."""

    span: Span
    kind: AdditionKind


def changes_for(judgment: Judgment, rules: Rules, added: Sequence[Addition] = ()) -> list[Change]:
    """In order. Where two overlap, a deletion outranks a name, and a name a trade name."""
    reading, going = judgment.reading, POLICIES[rules.policy]
    listed = list(_places_of(reading, rules.always_mask))
    named = {reading.part(*each.span): "name" for each in added if each.kind == "name"}
    named |= {each.text: "listed" for each in listed}
    kinds = {person.name: standing.name.lower() for person, standing in standings_in(judgment)}
    kinds = {name: kind for name, kind in kinds.items() if kind in going} | named
    deletions = [
        *((reading.passage(each.span), each.kind) for each in added if each.kind == "deletion"),
        *((detail, kind) for detail, kind in _details(judgment) if kind in going),
    ]
    masks = [
        *_names(judgment, kinds),
        *(_trade_names(judgment) if "trade_name" in going else ()),
        # One character, or part of a longer name, is nobody's mention.
        *(Change(each.span, "某", each.kind) for each in added if each.kind == "name"),
    ]
    return _settled(reading, deletions, masks, listed)


def _places_of(reading: Reading, words: Iterable[str]) -> Iterator[Passage]:
    """Wherever they stand, in any script, width or spacing."""
    whole, matcher = reading.passage(), WordMatcher([n for w in words if (n := normalize(w).text)])
    return (whole[start:end] for start, end in matcher.spans(reading.text))


def kept_by(rules: Rules, reading: Reading) -> set[int]:
    """The offsets of the words always to keep. A word in both lists is masked."""
    places = _places_of(reading, {*rules.always_keep} - {*rules.always_mask})
    return {at for each in places for at in range(*each.span)}


def _details(judgment: Judgment) -> Iterator[tuple[Passage, str]]:
    whole, names = judgment.reading.passage(), {person.name for person in judgment.people}
    found = [
        *numbers_in(whole),
        *details_in_columns(whole),
        *((school, "school") for school in schools_in(judgment)),
        *((home, "address") for home in homes_in(judgment)),
        *((detail, "health") for detail in health_in(judgment)),
    ]
    return ((cell, kind) for detail, kind in found for cell in within_cells(detail, kind, names))


def _names(judgment: Judgment, kinds: dict[str, str]) -> Iterator[Change]:
    hidden = [person for person in judgment.people if person.name in kinds]
    masks, meant = masks_for(judgment.reading, hidden), defaultdict[Span, list[Person]](list)
    for person in hidden:
        for mention in person.mentions:
            meant[mention.span].append(person)
    for span in sorted(meant, key=lambda span: span[0] - span[1]):
        first, *others = meant[span]
        # 贺总 may be either of two, and a number would say which.
        mask = plain_mask(judgment.reading, first.mentions[0].span) if others else masks[first.name]
        yield Change(span, mask, kinds[first.name])


def _trade_names(judgment: Judgment) -> Iterator[Change]:
    companies = companies_in(judgment)
    masks = masks_for_companies(judgment.reading, companies)
    return (Change(m.span, masks[c.name], "trade_name") for c in companies for m in c.mentions)


def _settled(
    reading: Reading,
    deletions: Sequence[tuple[Passage, str]],
    masks: Sequence[Change],
    listed: Sequence[Passage],
) -> list[Change]:
    """Every character that any of them covers goes, so that no overlap leaves half of a name."""
    owners: dict[int, Change] = {}
    for passage, kind in sorted(deletions, key=lambda pair: (pair[1] != "deletion", -len(pair[0]))):
        places = range(passage.start, passage.end)
        around = cells_of(reading.passage()[max(0, passage.start - 1) : passage.end + 1])
        near = places if len(around) > 1 else (passage.start - 1, *places, passage.end)
        touched = (owners[at] for at in near if at in owners)
        change = next(touched, Change(passage.span, "", kind))
        owners |= {at: change for at in places if at not in owners}
    whole_masks = without_overlaps(masks)
    for change in (*whole_masks, *masks, *(Change(each.span, "某", "listed") for each in listed)):
        for at in range(*reading.index_span(*change.span)):
            owners.setdefault(at, change)
    changes = []
    for (change, _), run in groupby(
        enumerate(sorted(owners)), lambda p: (owners[p[1]], p[1] - p[0])
    ):
        own = [at for _, at in run]
        span = reading.typed_span(own[0], own[-1] + 1)
        is_cut = change.replacement and reading.part(*span) != reading.part(*change.span)
        changes.append(
            replace(change, span=span, replacement="某" if is_cut else change.replacement)
        )
    return changes
