"""Join every mention of someone, by any name, into one person."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from legal_ner_core.document import without_overlaps
from legal_ner_core.judgment.aliases import (
    addressed_in,
    forms_of,
    is_an_address,
    mentions_by_alias,
    nicknames_in,
    with_its_title,
)
from legal_ner_core.judgment.columns import names_in_columns, places_of_headings
from legal_ner_core.judgment.entries import PERSON
from legal_ner_core.judgment.grids import grids_in
from legal_ner_core.judgment.introductions import introduced_in, is_common, shaped_like_names
from legal_ner_core.judgment.latin_names import in_latin_letters
from legal_ner_core.judgment.mending import between_names, mended, outreaching, with_a_surname
from legal_ner_core.judgment.minors import births_of_minors, shows_a_minor
from legal_ner_core.judgment.model import Judgment, Mention, Person
from legal_ner_core.judgment.names import mentions_of
from legal_ner_core.judgment.plausibility import DONE_BY_SOMEONE, is_plausible, is_something_else
from legal_ner_core.judgment.titles import OFFICIALS, PROTECTED, Part, parts_in, titles_of
from legal_ner_core.text.names import GIVEN_CHARACTERS
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span
from legal_ner_core.text.words import word_class

_A_BYSTANDER = Pattern(f"{titles_of(Part.BYSTANDER)}$", finds=["店员"])
_AN_APP = Pattern("抖音|快手|小红书|陌陌|探探|闲鱼|钉钉|美团|滴滴|拼多多|群里", finds=["抖音"])


def with_people(judgment: Judgment) -> Judgment:
    reading, whole = judgment.reading, judgment.reading.passage()
    found = (*judgment.bystanders, *judgment.entities)
    entities = sorted(mended(reading, found), key=lambda entity: not entity.confirmed)
    listed = {s: part for s, part in _listed(judgment) if PERSON.fullmatch(reading.part(*s))}
    # The models know no Latin names, and where one is unsure it may have cut a name short.
    latin, worded = list(in_latin_letters(whole)), [*introduced_in(whole), *addressed_in(whole)]
    grids = grids_in(reading)
    certain = [*latin, *names_in_columns(grids)]
    sure = [*certain, *outreaching(worded, entities)]
    pointed_out = [*certain, *worded, *shaped_like_names(whole), *with_a_surname(whole, entities)]
    pointed_out += between_names(whole, entities)
    likely = [name.span for name in pointed_out]
    mentions = mentions_of(reading, entities, likely, [*(name.span for name in sure), *listed])
    parts_at = {start: part for (start, _), part in listed.items()}
    by_name = defaultdict[str, list[Mention]](list)
    headings = places_of_headings(grids)
    mentions = [m for m in mentions if m.confirmed or m.span[0] not in headings]
    for mention in (m for m in mentions if m.confirmed or not _AN_APP.fullmatch(m.name)):
        parts = (parts_at[mention.span[0]],) if mention.span[0] in parts_at else mention.parts
        by_name[mention.name].append(replace(mention, parts=parts))
    found_at = {e.start: e for e in sorted(entities, key=lambda e: (e.confirmed, e.score or 0))}
    evident = {name.text for name in pointed_out}
    doubtful = {
        n
        for n, own in by_name.items()
        if (n not in evident and not is_plausible(reading, own, found_at))
        or is_something_else(own, by_name.keys())
    }
    nicknames = [pair for pair in nicknames_in(whole, mentions) if pair[0].span[0] not in headings]
    doubtful -= {name for nickname, bearer in nicknames for name in (nickname.text, bearer)}
    births = births_of_minors(reading)
    people = (
        Person(
            name,
            tuple(own),
            is_minor=any(shows_a_minor(reading, mention, births) for mention in own),
            is_plausible=name not in doubtful,
        )
        for name, own in _with_aliases(reading, by_name, doubtful, nicknames).items()
    )
    return replace(judgment, people=tuple(people))


def _with_aliases(
    reading: Reading,
    by_name: Mapping[str, list[Mention]],
    doubtful: Set[str],
    nicknames: Sequence[tuple[Passage, str]],
) -> dict[str, list[Mention]]:
    """Whoever was taken for someone else under another's alias is joined to him."""
    titled = {name for name, own in by_name.items() if any(m.parts or m.shared_part for m in own)}
    real = [name for name in by_name if name in titled or name not in doubtful]
    bearers = defaultdict[str, list[str]](list)
    for name in real:
        forms = {*forms_of(reading.passage(by_name[name][0].span))} - {name}
        # Nobody calls the judge 阿玲, and whoever is called so must not pass for her.
        is_official = any(part in OFFICIALS for mention in by_name[name] for part in mention.parts)
        for form in (form for form in forms if not is_official or form.endswith("律师")):
            bearers[form].append(name)
    for nickname, bearer in nicknames:
        if bearer != nickname.text or bearer not in bearers:
            parts = nickname.text.split("·")
            bearers |= {alias: [bearer] for alias in (nickname.text, *parts) if len(alias) > 1}
    joined = {name for name in by_name.keys() - titled if bearers.get(name, [name]) != [name]}
    joined -= {name for name in joined if any(_is_a_bystander(reading, m) for m in by_name[name])}
    joined -= {name for name in joined if joined.issuperset(bearers[name])}
    overrun = {name for name in by_name.keys() - titled - joined if _overruns(name, bearers)}
    real = [name for name in real if name not in overrun]
    people = defaultdict[str, list[Mention]](list)
    for name in (name for name in by_name if name not in overrun):
        for bearer in bearers[name] if name in joined else [name]:
            people[bearer] += by_name[name] if bearer not in joined else []
    named = (m for name in {*real} - joined for m in by_name[name])
    taken = {at for mention in named for at in range(*reading.index_span(*mention.span))}
    declared = {*real, *(nickname.text for nickname, _ in nicknames)}
    declared |= {alias for alias in bearers if any(alias in name for name in overrun)}
    # The dictionary has some names, which are then found only where a model saw them.
    aliases = {name: [name] for name in real if not is_common(name)}
    own_right = {*by_name, *(bearer for _, bearer in nicknames)} - joined - overrun
    for alias, own in bearers.items():
        meant = (each for name in own for each in (bearers[name] if name in joined else [name]))
        if names := [name for name in dict.fromkeys(meant) if name in own_right]:
            aliases[alias] = names
    for nickname, bearer in (pair for pair in nicknames if pair[0].text not in joined):
        if taken.isdisjoint(range(nickname.start, nickname.end)):
            taken.update(range(nickname.start, nickname.end))
            people[bearer].append(Mention(nickname.span, nickname.text))
    for name, mentions in mentions_by_alias(reading, aliases, declared, taken).items():
        people[name] += mentions
    return {
        name: [
            mention if mention.name == name else with_its_title(reading, mention)
            for mention in sorted(_longest(own), key=lambda each: (each.name != name, each.span))
        ]
        for name, own in people.items()
        if own
    }


def _overruns(name: str, bearers: Mapping[str, Sequence[str]]) -> bool:
    """岚清买 is 贺岚清's given name and a verb, and 贺总说了 is a way to address her and more."""
    rests = (
        (alias, name.removeprefix(alias))
        for alias, own in bearers.items()
        if name.startswith(alias) and alias != name and {*own} != {name}
    )
    return any(is_an_address(alias) or _is_no_name(rest) for alias, rest in rests)


def _is_no_name(rest: str) -> bool:
    is_a_verb = (word_class(rest) or "").startswith("v") and not {*rest} <= {*GIVEN_CHARACTERS}
    return is_a_verb or rest in DONE_BY_SOMEONE


def _longest(mentions: Sequence[Mention]) -> list[Mention]:
    return without_overlaps(sorted(mentions, key=lambda each: each.span[0] - each.span[1]))


def _is_a_bystander(reading: Reading, mention: Mention) -> bool:
    """店员小芳 is someone else than the defendant 李芳."""
    return bool(_A_BYSTANDER.search(reading.before(mention.span[0])))


def _listed(judgment: Judgment) -> Iterator[tuple[Span, Part]]:
    """The names that the record holds already."""
    for party in judgment.parties:
        parts = parts_in(judgment.reading.part(*party.role.span)) if party.role else set()
        first = (part for part in (Part.DEFENDANT, *PROTECTED) if part in parts)
        yield party.name.span, next(first, Part.PARTY)
    officials = {Part.JUDGE: judgment.judges, Part.CLERK: judgment.clerks}
    for part, names in (officials | {Part.PROSECUTOR: judgment.prosecutors}).items():
        yield from ((name.span, part) for name in names)
