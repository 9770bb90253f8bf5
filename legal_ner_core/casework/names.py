"""Find every mention of everyone in a document, from the model's finds and from titles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import cache

from legal_ner_core.document import Entity, outermost, without_overlaps
from legal_ner_core.domains import kind_of
from legal_ner_core.text.names import GIVEN_CHARACTERS, SURNAME
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.words import WordMatcher, segment

_HAN = r"[\u3400-\u9fff\U00020000-\U000323af]"
_NAME = re.compile(f"(?:{SURNAME}){_HAN}{{1,2}}|阿{_HAN}{{1,2}}|老[二三四五六七八九]|.+·.+")
_UNUSUAL_NAME = re.compile(f"{_HAN}{{3,6}}")  # A rare surname, or a transliteration.
_NO_NAME = re.compile("(?:[姓总哥姐镇村乡寨]|大夫|老师|先生|女士)$")
_IN_A_HEADING = re.compile(
    "(?m)^(?:被告人|被害人|证人|审判[长员]|(?:代理)?审判员|人民陪审员|法官助理|书记员|法定代理人)"
    f"：?(?P<name>{_HAN}{{2,3}})(?=$|，[男女])"
)
_AFTER_A_TITLE = re.compile(
    "(?:被害人|失主|证人|鉴定人|法定代理人)：?(?![于向曾常方任付高和应都全成])"
    f"(?P<short>(?:{SURNAME}){_HAN})(?P<third>{_HAN})?"
)
_AN_OWNER = re.compile(
    f"(?:[盗窃偷扒骗抢][得走取窃])(?P<name>(?:{SURNAME}){_HAN}{{1,2}}?)(?<![内里中上下旁边色牌])(?:家中?)?的"
)
_AFTER_A_NAME = re.compile("[，。、；：（\\n的等及与和]|证[言实]|陈述|[报称]")
_LEAST_SHARE_FOUND = 0.3
_LEAST_SCORE, _LEAST_SCORE_IF_UNUSUAL = 0.5, 0.9


def mentions_of(reading: Reading, entities: Sequence[Entity]) -> list[Entity]:
    """With the normalised name as their text. `entities` come in order of trust."""
    people = [entity for entity in entities if kind_of(entity.label) == "person"]
    owners = list(_owners(reading))
    checked = [entity for entity in people if entity.score is None]
    headed = [Entity(*reading.span(m, "name"), "person") for m in reading.find(_IN_A_HEADING)]
    found = without_overlaps([*checked, *headed, *owners, *people, *_titled(reading)])
    found_at = {entity.start for entity in found}
    roles = {(e.start, e.end): e.label for e in (*owners, *reversed(people)) if e.label != "person"}
    names = {name for e in found if len(name := reading.part(e.start, e.end)) > 1}
    names -= _overruns(reading, names, {reading.part(e.start, e.end) for e in (*checked, *headed)})
    mentions = []
    for first, last in WordMatcher(list(names)).spans(reading.text):
        start, end = reading.typed_span(first, last)
        name = reading.text[first:last]
        # A name that is also a word, like 高兴, counts only where it was read as a name.
        if start in found_at or len(name) > 2 or not _is_a_word(name):
            mentions.append(Entity(start, end, roles.get((start, end), "person"), name))
    return outermost(mentions)


def plausible_names(mentions: Sequence[Entity], entities: Sequence[Entity]) -> set[str]:
    """The model takes some rare words for names, but seldom in most of their mentions."""
    people = {e.start: e for e in reversed(entities) if kind_of(e.label) == "person"}
    found = [mention for mention in mentions if mention.start in people]
    counts, finds = (Counter(mention.text for mention in each) for each in (mentions, found))
    plausible = set()
    for mention in found:
        name, score = mention.text, people[mention.start].score
        if score is None or (
            finds[name] >= _LEAST_SHARE_FOUND * counts[name] and _looks_like_a_name(name, score)
        ):
            plausible.add(name)
    return plausible


def _looks_like_a_name(name: str, score: float) -> bool:
    if _NO_NAME.search(name) or _is_a_word(name):
        return False
    if _NAME.fullmatch(name):
        return score >= _LEAST_SCORE
    return bool(_UNUSUAL_NAME.fullmatch(name)) and score >= _LEAST_SCORE_IF_UNUSUAL


def _titled(reading: Reading) -> Iterator[Entity]:
    """A third character belongs to the name if a break follows it, or if it always follows."""
    count = cache(reading.text.count)
    for match in reading.find(_AFTER_A_TITLE):
        short, longer = match["short"], match["short"] + (match["third"] or "")
        ends = [
            end
            for end in (match.end("short"), match.end())
            if _AFTER_A_NAME.match(reading.text, end)
        ]
        if not ends and count(short) > 1:
            ends = [match.end() if count(longer) == count(short) else match.end("short")]
        if ends and not _is_a_word(reading.text[match.start("short") : ends[0]]):
            yield Entity(*reading.typed_span(match.start("short"), ends[0]), "person")


def _owners(reading: Reading) -> Iterator[Entity]:
    """In 窃得温禾的电动车 a theft model sees only the item."""
    for match in reading.find(_AN_OWNER):
        if not _is_a_word(match["name"][:2]):
            yield Entity(*reading.span(match, "name"), "victim")


def _overruns(reading: Reading, names: Set[str], sure: Set[str]) -> set[str]:
    """The model's 邵青趁 is 邵青 and a word, if a break follows 邵青 somewhere and never 邵青趁."""
    whole = sure | {
        reading.text[start:end]
        for start, end in WordMatcher(list(names)).spans(reading.text)
        if _AFTER_A_NAME.match(reading.text, end)
    }
    return {
        name
        for name in names - whole
        if "·" not in name and not whole.isdisjoint((name[:2], name[:3], name[-2:], name[-3:]))
        if len(name) > 3 or not (_NAME.fullmatch(name) and name[-1] in GIVEN_CHARACTERS)
    }


def _is_a_word(name: str) -> bool:
    return len(segment(name)) == 1
