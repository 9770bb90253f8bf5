"""Find every mention of everyone in a document, from the model's finds and from titles."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cache

from legal_ner_core.document import Entity, without_overlaps
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.introductions import IN_FOREIGN_NAMES, is_common, is_grammar
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.titles import PROTECTED, Part, part_after, part_before, titles_of
from legal_ner_core.text.names import GIVEN_CHARACTERS, SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Reading, Span
from legal_ner_core.text.words import WordMatcher, segment

NAME = Pattern(
    f".+·.+|(?:{SURNAME}){HAN}{{1,2}}|阿{HAN}{{1,2}}|老[二三四五六七八九]",
    finds=["贺明远", "阿强", "老六", "阿依古丽·买买提"],
)
_HEADED = (Part.DEFENDANT, Part.JUDGE, Part.CLERK, Part.COURT_STAFF, *PROTECTED)
_IN_A_HEADING = Pattern(
    f"(?:^|(?<=[。\n]))(?:代理|人民)?{titles_of(*_HEADED)}：?(?P<it>{HAN}{{2,3}})(?=\n|$|，[男女])",
    finds={"被告人邵青，男": "邵青", "书记员：温禾": "温禾"},
)
_AFTER_A_TITLE = Pattern(
    f"{titles_of(Part.VICTIM, Part.WITNESS, Part.GUARDIAN)}：?(?![于向曾常方任付高和应都全成])"
    f"(?P<it>(?:{SURNAME}){HAN})(?P<third>{HAN})?",
    finds={"被害人贺岚的陈述": "贺岚"},
    ignores=["被害人于当日报案"],
)
_AN_OWNER = Pattern(
    f"[盗窃偷扒骗抢][得走取窃](?P<it>(?:{SURNAME}){HAN}{{1,2}}?)(?<![内里中上下旁边色牌])(?:家中?)?的",
    finds={"窃得温禾的电动车": "温禾"},
    ignores=["窃得白色的手机"],
)
_AFTER_A_NAME = Pattern("[，。、；：（\n的等及与和]|证[言实]|陈述|[报称]", finds=["的", "陈述"])
_EARLIER_NAMES = Pattern(
    "(?<=[人主员犯同者）])(?:[^、人]{2,4}(?<!证言|陈述|供述|笔录|意见)、)+$",
    finds={"证人贺岚、温禾、": "贺岚、温禾、"},
    ignores=["证人温禾证言、"],
)
_IN_A_LIST = Pattern("(?:（[^（）]{1,20}）)?[、和及与]", finds=["（另案处理）、", "与"])


def mentions_of(
    reading: Reading,
    entities: Sequence[Entity],
    likely: Sequence[Span] = (),
    listed: Sequence[Span] = (),
) -> list[Mention]:
    """`entities` come in order of trust. `listed` names outrank a model's; `likely` ones do not."""
    people = [_mention(reading, e.span, e.label, e.confirmed) for e in entities if _is_person(e)]
    owners = list(_owners(reading))
    headed = (reading.span(match, "it") for match in reading.find(_IN_A_HEADING))
    sure = [m for m in people if m.confirmed] + [_mention(reading, span) for span in headed]
    sure += [_mention(reading, span) for span in listed]
    others = [*_titled(reading), *(_mention(reading, span) for span in likely)]
    found = without_overlaps([*sure, *owners, *people, *others])
    found_at = {mention.span[0] for mention in found}
    labelled = {m.span: m for m in (*owners, *reversed(people)) if m.label != "person"}
    labelled |= {mention.span: mention for mention in sure if mention.confirmed}
    names = {mention.name for mention in found if len(mention.name) > 1}
    names -= _overruns(reading, names, {mention.name for mention in sure})
    mentions = []
    for first, last in WordMatcher(list(names)).spans(reading.text):
        span, name = reading.typed_span(first, last), reading.text[first:last]
        # A name that is also a word, like 高兴, counts only where it was read as a name.
        if span[0] in found_at or len(name) > 2 or not is_a_word(name):
            mentions.append(labelled.get(span, Mention(span, name)))
    longest_first = sorted(mentions, key=lambda mention: (-len(mention.name), mention.span))
    return list(_with_titles(reading, without_overlaps(longest_first)))


def is_a_word(name: str) -> bool:
    return len(segment(name)) == 1


def _is_person(entity: Entity) -> bool:
    return kind_of(entity.label) == "person"


def _mention(
    reading: Reading, span: Span, label: str = "person", confirmed: bool = False
) -> Mention:
    return Mention(span, reading.part(*span), label, confirmed=confirmed)


def _with_titles(reading: Reading, mentions: Sequence[Mention]) -> Iterator[Mention]:
    last_end, last_part = 0, None
    for mention in mentions:
        start, end = mention.span
        clause = reading.before(start)
        own, shared = part_before(clause), None
        if not own and last_part and _IN_A_LIST.fullmatch(reading.part(last_end, start)):
            # In 被告人邵青与贺岚 she may well be his victim.
            shared = last_part if last_part in PROTECTED or clause.endswith("、") else None
        elif not own and clause.endswith("、"):
            shared = part_before(_EARLIER_NAMES.sub("", clause))
        parts = tuple(filter(None, (own, part_after(reading.part(end, end + 20)))))
        yield replace(mention, parts=parts, shared_part=shared)
        last_end, last_part = end, own or shared


def _titled(reading: Reading) -> Iterator[Mention]:
    """A third character belongs to the name if a break follows it, or if it always follows."""
    count = cache(reading.text.count)
    for match in reading.find(_AFTER_A_TITLE):
        short, longer = match["it"], match["it"] + (match["third"] or "")
        ends = [
            at for at in (match.end("it"), match.end()) if _AFTER_A_NAME.match(reading.text, at)
        ]
        if not ends and count(short) > 1:
            ends = [match.end() if count(longer) == count(short) else match.end("it")]
        if ends and not is_a_word(reading.text[match.start("it") : ends[0]]):
            yield _mention(reading, reading.typed_span(match.start("it"), ends[0]))


def _owners(reading: Reading) -> Iterator[Mention]:
    """In 窃得温禾的电动车 a theft model sees only the item."""
    for match in reading.find(_AN_OWNER):
        if not is_a_word(match["it"][:2]):
            yield _mention(reading, reading.span(match, "it"), "victim")


def _overruns(reading: Reading, names: Set[str], sure: Set[str]) -> set[str]:
    """The model's 邵青趁 is 邵青 and a word, if a break follows 邵青 somewhere and never 邵青趁."""
    whole = sure | {
        reading.text[start:end]
        for start, end in WordMatcher(list(names)).spans(reading.text)
        if _AFTER_A_NAME.match(reading.text, end)
    }
    whole |= {name for name in names if name[:2] in names and f"{name[:2]}、{name}" in reading.text}
    # 贺明远望风 is none, though a comma follows it.
    whole -= {n for n in whole - sure if n[4:] and n[:3] in whole and is_common(n[3:])}
    return {
        name
        for name in names - whole
        if "·" not in name and not whole.isdisjoint((name[:2], name[:3], name[-2:], name[-3:]))
        if len(name) > 3 or not _is_whole(name, whole)
    }


def _is_whole(name: str, known: Set[str]) -> bool:
    """Of three characters. One that ends in a known name may be that name with its surname."""
    is_led = is_grammar(name[0]) or (name[0] in IN_FOREIGN_NAMES and NAME.fullmatch(name[1:]))
    if name[:2] not in known and not is_led:
        return True
    return (name[:2] in known or bool(NAME.fullmatch(name))) and name[-1] in GIVEN_CHARACTERS
