"""Tell which of a row's drugs each of its weights is of."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.samples import drug_by_sample
from legal_ner_core.judgment.values.amounts import Amount
from legal_ner_core.judgment.values.drugs import PROPER_NAME, holds
from legal_ner_core.text.pattern import Pattern

_UP_TO_ITS_DRUG = Pattern('(?:的|毒品|疑似|")*', finds=["的毒品"])
_MORE_WEIGHTS = Pattern(r"(?:[、和及][\d.]+克)*", finds=["、0.36克和0.33克"])
_FINDING = Pattern(
    f"{_MORE_WEIGHTS}[^，；克]{{0,12}}，?(?:从中|其中|经鉴定)?均?(?:[检验]测?[出见]|含有?|(?<=[，均定])[系为])(?:毒品)?",
    finds=["，均检出"],
)
IN_A_LIST = Pattern("[、和及与]", finds=["和"])
_ANOTHER_WEIGHT = Pattern(r"\d余?克", finds={"5克": "5克"})


def drug_of(facts: Facts, weight: Amount, drugs: Collection[str]) -> str | None:
    """The drug named beside it, found in it, or last named. None if it may be of several."""
    if found := _found_in(facts, weight) or drug_by_sample(facts, weight.span):
        return next((drug for drug in drugs if found not in drugs and holds(drug, found)), found)
    if len(drugs) < 2:
        return next(iter(drugs), None)
    after = facts.reading.after(weight.span[1])
    for filler in (_MORE_WEIGHTS, _UP_TO_ITS_DRUG):
        after = filler.split(after, 1)[-1]
    if (named := facts.drug_names.match(after)) and (name := _proper(named[0])) in drugs:
        return name
    before = facts.sentence_before(weight.span[0])
    listed = _last_listed(facts, before, drugs)
    _, respectively, given = before.rpartition("分别")
    if respectively and len(listed) > 1:
        place = len(list(_ANOTHER_WEIGHT.finditer(given)))
        more = len(list(_ANOTHER_WEIGHT.finditer(facts.reading.after(weight.span[1]))))
        return listed[place] if place + 1 + more == len(listed) else None
    return listed[0] if len(listed) == 1 else None


def _found_in(facts: Facts, weight: Amount) -> str | None:
    """As in 粉末净重3克，检出海洛因, where only the laboratory names the drug."""
    finding = _FINDING.match(facts.sentence_after(weight.span[1]))
    found = finding and facts.drug_names.match(finding.string, finding.end())
    before = facts.sentence_before(weight.span[0])
    about = _ANOTHER_WEIGHT.split(before)[-1].rpartition("成分")[2]
    return _proper(found[0]) if found and not facts.drug_names.search(about) else None


def _last_listed(facts: Facts, text: str, drugs: Collection[str]) -> Sequence[str]:
    """Those named together at its end, with no weight between them."""
    named = [m for m in facts.drug_names.finditer(text) if _proper(m[0]) in drugs]

    def is_with_the_last(number: int) -> bool:
        between = text[named[number].end() : named[-1].start()]
        is_listed = IN_A_LIST.search(between) and not _ANOTHER_WEIGHT.search(between)
        is_alike = _proper(named[number][0]) == _proper(named[-1][0]) and len(between) < 8
        return is_alike or bool(is_listed and "，" not in between)

    together = list(takewhile(is_with_the_last, reversed(range(len(named)))))
    return list(dict.fromkeys(_proper(named[number][0]) for number in reversed(together)))


def _proper(name: str) -> str:
    return PROPER_NAME.get(name, name)
