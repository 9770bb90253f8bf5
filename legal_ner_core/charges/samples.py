"""What ties a laboratory's words to a packet: its number, its count of tablets, or its looks."""

from collections.abc import Iterator

from legal_ner_core.charges.facts import Facts
from legal_ner_core.judgment.values.drugs import PROPER_NAME
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Span

_NUMBER = Pattern(
    r"(?<![\d.路街巷道弄月栋幢楼区村])\d{1,2}(?:[至到-]\d{1,2})?(?=(?:、\d{1,2})*号(?![楼房门院线车包间店铺]))",
    finds={"编为2、3号": "2"},
    ignores=["柳桥路8号", "3号楼"],
)
_UP_TO = Pattern("[至到-]", finds=["至"])
_TABLETS = Pattern(r"(?<![\d.])\d+[颗粒]", finds=["42颗"])
_LOOKS = Pattern(
    "(?P<crystals>晶[体状]|结晶)|(?P<powder>粉[末状])|(?P<lumps>块状)|(?P<tablets>片剂|药[片丸]|片状)",
    finds=["晶体", "药片"],
)
_NAMING = Pattern("均?(?:[检验]测?[出见]|含有?|[为系是])(?:毒品)?", finds=["均检出", "为"])
_PACKET = Pattern(
    "(?:（[^（）]*）|号、|[^，。；：、\n])+", finds={"晶体1包（1号）、粉末": "晶体1包（1号）"}
)
_NEARBY = 600  # Characters, between a packet and what is said of it.


def marks_in(text: str) -> set[str]:
    """Those that single out a packet."""
    return _numbers(text) | {match[0] for match in _TABLETS.finditer(text)}


def drug_by_sample(facts: Facts, weight: Span) -> str | None:
    """As in 1号净重3克…1号、2号检出海洛因, or in 白色晶体均为甲基苯丙胺."""
    near = facts.reading.passage((max(0, weight[0] - _NEARBY), weight[1] + _NEARBY))
    findings = list(_findings(facts, near))
    if len({drug for _, drug in findings}) < 2:
        return None
    own = _described(facts, weight)
    numbers = _numbers(own)
    described = (packet.text for packet in near.every(_PACKET) if numbers & _numbers(packet.text))
    for signs in (numbers, _looks(own), _looks("".join(described))):
        if len(drugs := {drug for about, drug in findings if signs & about}) == 1:
            return drugs.pop()
    return None


def is_of_a_sample_in(facts: Facts, weight: Span, words: str) -> bool:
    return not _numbers(_described(facts, weight)).isdisjoint(_numbers(words))


def _described(facts: Facts, weight: Span) -> str:
    """The words for the packet that has this weight. One of a list shares them."""
    clause = facts.reading.before(weight[0])
    earlier = facts.sentence_before(weight[0], "。；：克").rpartition("、")[2]
    return next(filter(_signs, (clause.rpartition("克")[2], clause, earlier)), "")


def _findings(facts: Facts, text: Passage) -> Iterator[tuple[set[str], str]]:
    """The signs of the packets that a clause speaks of, and the drug that it finds in them."""
    for clause in (each.text for each in text.clauses()):
        for naming in _NAMING.finditer(clause):
            drug = facts.drug_names.match(clause, naming.end())
            if drug and (signs := _signs(clause[: naming.start()])):
                yield signs, PROPER_NAME.get(drug[0], drug[0])
                break


def _signs(text: str) -> set[str]:
    return _numbers(text) or _looks(text)


def _numbers(text: str) -> set[str]:
    ends = (_UP_TO.split(match[0]) for match in _NUMBER.finditer(text))
    return {str(number) for each in ends for number in range(int(each[0]), int(each[-1]) + 1)}


def _looks(text: str) -> set[str]:
    return {match.lastgroup or "" for match in _LOOKS.finditer(text)}
