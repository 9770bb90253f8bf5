"""The mentions in a whole document that its record or its fixed wording gives away."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from legal_ner_core.document import Entity, outermost
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.sentences import sentences

Record = Mapping[str, Any]  # OpenLaw's, or empty.
Patterns = Mapping[str, Sequence[str]]  # By group.

# The label that each group of mentions must get.
GROUPS = {
    "ruling": {
        "court": "judicial_body",
        "case number": "case_number",
        "charge": "charge",
        "judges and clerks": "person",
    },
    "food": {"plaintiffs": "person", "companies": "organization", "cited laws": "statute"},
}

_HAN = r"[\u3400-\u9fff]"
_HEADING = f"{_HAN}{{2,22}}人民法院"
_CASE_NUMBER = rf"（\d{{4}}）{_HAN}\w{{0,8}}?刑\w{{0,5}}?\d+号"
_CONVICTION = f"犯((?:(?!犯|罪){_HAN}){{2,20}}罪)，判处"
_SIGNATURE = f"(?:审判长|(?:代理)?审判员|人民陪审员|代?书记员)：?({_HAN}{{2,3}})"
_NUMBER = "[零一二三四五六七八九十百]+"
_ARTICLE = f"第{_NUMBER}条(?:第{_NUMBER}款)?(?:第（{_NUMBER}）项)?"
_CITATION = f"《{_HAN}+法》{_ARTICLE}(?:、{_ARTICLE})*(?=[之的]?规定|[，、]《)"


def stock_mentions(domain: str, text: str, record: Record) -> list[Entity]:
    """Each with its group as its label. Of two that overlap, the longer counts."""
    read = list(sentences(text))
    patterns = _PATTERNS[domain]([sentence.text for sentence in read], record)
    return outermost(
        Entity(*sentence.source_span(*match.span()), group)
        for sentence in read
        for group, its_patterns in patterns.items()
        for pattern in its_patterns
        for match in re.finditer(pattern, sentence.text)
    )


def _in_rulings(lines: Sequence[str], record: Record) -> Patterns:
    courts = {line for line in lines if re.fullmatch(_HEADING, line)}
    charges = {charge for line in lines for charge in re.findall(_CONVICTION, line)}
    signers = {match[1] for line in lines if (match := re.fullmatch(_SIGNATURE, line))}
    return {
        # After a province or a city, the heading's name is only part of the mention.
        "court": [f"(?<![省市区州]){court}" for court in courts],
        "case number": [_CASE_NUMBER, *map(re.escape, _names(record, "case_no"))],
        "charge": list(charges),
        "judges and clerks": [*signers, *map(re.escape, _names(record, "judges", "clerks"))],
    }


def _in_disputes(lines: Sequence[str], record: Record) -> Patterns:
    parties = _names(record, "plaintiffs", "defendants", "third_parties")
    return {
        "plaintiffs": [re.escape(name) for name in _names(record, "plaintiffs") if len(name) <= 3],
        "companies": [re.escape(name) for name in parties if "公司" in name],
        "cited laws": [_CITATION],
    }


def _names(record: Record, *fields: str) -> Iterator[str]:
    for field in fields:
        value = record.get(field) or []
        yield from (normalize(name).text for name in ([value] if isinstance(value, str) else value))


_PATTERNS: dict[str, Callable[[Sequence[str], Record], Patterns]] = {
    "ruling": _in_rulings,
    "food": _in_disputes,
}
