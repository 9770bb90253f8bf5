"""What must go from a published judgment. A policy is a row of data."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from legal_ner_core.judgment.model import Judgment, Mention, Person
from legal_ner_core.judgment.titles import OFFICIALS, PROTECTED, Part
from legal_ner_core.text.pattern import Pattern

PolicyName = Literal["2016", "current"]

_DETAILS = {"address", "id_number", "contact", "account", "plate", "health", "school"}
# A name shown by mistake cannot be taken back, so an unknown person is masked.
_PRIVATE_PEOPLE = {"minor", "protected", "family", "unknown"}
# The kinds that go: each is a kind of detail, a `Standing` in lower case, or a trade name.
POLICIES: dict[PolicyName, set[str]] = {
    "2016": _DETAILS | _PRIVATE_PEOPLE,  # 法释〔2016〕19号, articles 8 to 11
    "current": _DETAILS | _PRIVATE_PEOPLE | {"defendant", "party", "trade_name"},
}
_BETWEEN_WORDS = Pattern("[\r\n\t,，、;；]", finds=["、"])


@dataclass(frozen=True)
class Rules:
    """A policy, and the clerk's own lists of words, which outrank it."""

    policy: PolicyName = "2016"
    always_mask: tuple[str, ...] = ()
    always_keep: tuple[str, ...] = ()


def words_in(listing: str) -> tuple[str, ...]:
    """One to a line, or with commas between them."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, _BETWEEN_WORDS.split(listing)))))


class Standing(IntEnum):
    """Of several that a person is given, the first counts."""

    MINOR = 1
    DEFENDANT = 2
    OFFICIAL = 3
    PROTECTED = 4
    FAMILY = 5  # A party to a case of marriage, family or inheritance.
    PARTY = 6
    UNKNOWN = 7


_STANDINGS = {
    Part.DEFENDANT: Standing.DEFENDANT,
    **dict.fromkeys(OFFICIALS, Standing.OFFICIAL),
    **dict.fromkeys(PROTECTED, Standing.PROTECTED),
    **dict.fromkeys((Part.PARTY, Part.ACCOMPLICE, Part.AGENT, Part.OFFICER), Standing.PARTY),
}
_ALREADY_MASKED = Pattern(
    r"[某×*]|(?<![a-z])x(?![a-z])|xx|^.{1,2}[甲乙丙丁戊]$|^.?\d*$",
    finds={"贺某": "某", "李甲": "李甲"},
)
_FAMILY_CAUSE = Pattern(
    "(?:离婚|婚姻|婚约|夫妻|同居|[抚扶赡收]养|监护|探望|亲子|分家析产|继承|遗[赠嘱产])[^，。、与]{0,8}纠纷",
    finds=["离婚后财产纠纷", "继承纠纷"],
)
_OF_A_FAMILY = Pattern("继承[人诉]|遗[嘱产]|离婚|[抚扶赡]养[费权]", finds=["遗嘱"])
_A_LAWYER = Pattern(
    "(?:、[^，。]{2,4})*[，（][^。\n]{0,40}?(?:律师|法律(?:服务|工作|援助))", finds=["，明理律师"]
)
_DESCRIBED = Pattern("[，（]", finds=["，"])


def standings_in(judgment: Judgment) -> Iterator[tuple[Person, Standing]]:
    """Of everyone whose name is a real one, and is not masked yet."""
    is_of_a_family = _is_of_a_family(judgment)
    for person in judgment.people:
        standing = _standing(judgment, person)
        is_a_name = standing != Standing.UNKNOWN or person.is_plausible
        if is_a_name and not _ALREADY_MASKED.search(person.name):
            yield (
                person,
                Standing.FAMILY if is_of_a_family and standing == Standing.PARTY else standing,
            )


def about(judgment: Judgment) -> str:
    """The words that say what the case is, and not what earlier cases were."""
    heading, told = judgment.passage("heading"), judgment.passage("procedure", "opening", "charge")
    return heading.text + told.text[:600].partition("一案")[0]


def _is_of_a_family(judgment: Judgment) -> bool:
    """An excerpt that names no cause goes by its words."""
    cause = about(judgment)
    is_criminal = any(Part.DEFENDANT in person.parts for person in judgment.people)
    if "纠纷" in cause or is_criminal or judgment.case_number:
        return bool(_FAMILY_CAUSE.search(cause))
    return bool(_OF_A_FAMILY.search(judgment.reading.text))


def _standing(judgment: Judgment, person: Person) -> Standing:
    if any(mention.confirmed and mention.label == "victim" for mention in person.mentions):
        return Standing.PROTECTED
    signs = (each for mention in person.mentions for each in _signs(judgment, mention))
    standing = min(signs, default=Standing.UNKNOWN)
    return Standing.MINOR if person.is_minor and standing != Standing.OFFICIAL else standing


def _signs(judgment: Judgment, mention: Mention) -> Iterator[Standing]:
    """A model's word can hide a name, but only a title or a person's word can show one."""
    yield from (_STANDINGS[part] for part in mention.parts if part in _STANDINGS)
    following = judgment.reading.part(mention.span[1], mention.span[1] + 160)
    if Part.AGENT in (*mention.parts, mention.shared_part):
        if _A_LAWYER.match(following):
            yield Standing.OFFICIAL
        elif _DESCRIBED.match(following):  # A relative or an employee.
            yield Standing.PROTECTED
    if shared := _STANDINGS.get(mention.shared_part):  # type: ignore[arg-type]
        # The title of a list may not reach this far.
        yield shared if shared in (Standing.PROTECTED, Standing.OFFICIAL) else Standing.PARTY
    if mention.label == "victim":
        yield Standing.PROTECTED
    if mention.label == "suspect" and mention.confirmed:
        yield Standing.PARTY
