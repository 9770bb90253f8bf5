"""The parties with their roles and counsel, and those of them who are on trial."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from legal_ner_core.judgment.entries import PARTIES, Entry, entries_in
from legal_ner_core.judgment.model import (
    Defendant,
    Judgment,
    Party,
    Words,
    distinct,
    is_value,
    words_of,
)
from legal_ner_core.judgment.titles import ANY_TITLE, Part, parts_in
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.pattern import Pattern

_SHARED = Pattern(
    f"(?P<count>{SMALL_NUMBER})(?!审|、)[名位]?[^、]*[人告]|共同|以上|上[述列]",
    finds={"二被告委托代理人": "二被告委托代理人", "共同委托代理人": "共同"},
)
_APPELLANTS = {"上诉人", "上诉单位", "申诉人", "原审上诉人"}


def with_parties(judgment: Judgment) -> Judgment:
    parties: list[Party] = []
    for entry in entries_in(judgment.passage("parties")):
        if not entry.acts_for_a_party:
            role, span = words_of(entry.title), entry.passage.span
            parties += [Party(words_of(name), role, entry=span) for name in entry.names]
        elif entry.parts & {Part.COUNSEL, Part.AGENT}:
            for number in _clients(entry, parties):
                counsel = distinct([*parties[number].counsel, *map(words_of, entry.names)])
                parties[number] = replace(parties[number], counsel=counsel)
    return replace(judgment, parties=tuple(_once_each(parties)))


def with_unlisted_parties(judgment: Judgment) -> Judgment:
    """A bare paragraph has no list, but still gives its people their titles."""
    return replace(judgment, parties=judgment.parties or tuple(_titled_in_the_text(judgment)))


def with_defendants(judgment: Judgment) -> Judgment:
    if not is_value(judgment.branch, "criminal"):
        return judgment
    on_trial = (party for party in judgment.parties if party.role and _is_on_trial(party.role))
    return replace(judgment, defendants=tuple(Defendant(p.name, entry=p.entry) for p in on_trial))


def _is_on_trial(role: Words) -> bool:
    return (
        Part.DEFENDANT in parts_in(role.value)
        or role.value in _APPELLANTS
        or ("民事" not in role.value and role.value.rstrip("）").endswith("审被告"))
    )


def _clients(entry: Entry, parties: Sequence[Party]) -> list[int]:
    """Counsel acts for the party just above, unless the title names or counts others."""
    title = entry.title.words
    if named := [n for n, party in enumerate(parties) if party.name.value in title]:
        return named
    above = list(range(len(parties)))
    if not parties or not (shared := _SHARED.search(title)):
        return above[-1:]
    if shared["count"]:
        return above[-int(value_of(shared["count"])) :]
    side = _side(parties[-1])
    return [number for number in above if _side(parties[number]) == side]


def _side(party: Party) -> str:
    return party.role.value.partition("（")[0] if party.role else ""


def _once_each(parties: Sequence[Party]) -> list[Party]:
    """Two people may share a masked name, but not an entry's words too."""
    seen: dict[object, Party] = {}
    for party in parties:
        is_masked = not {"某", "×", "*", "x", "X"}.isdisjoint(party.name.value)
        seen.setdefault(party.name.span if is_masked else party.name.value, party)
    return list(seen.values())


def _titled_in_the_text(judgment: Judgment) -> Iterator[Party]:
    reading = judgment.reading
    for person in judgment.people:
        for mention in (
            each for each in person.mentions if {*each.parts} & {*PARTIES} - {Part.OUTSIDER}
        ):
            name = reading.passage(mention.span)
            before = reading.passage()[max(0, name.start - 30) : name.start]
            if titles := list(before.every(ANY_TITLE)):
                yield Party(words_of(name), words_of(titles[-1]))
                break
