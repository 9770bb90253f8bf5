"""Find the totals that a document itself gives, for all its crimes or for one defendant's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.episodes import SHOWING
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.money import TAKEN, Figure
from legal_ner_core.charges.phrasing import TOTALLING, is_summing_up, names_nothing
from legal_ner_core.judgment.values.amounts import Amount
from legal_ner_core.text.pattern import Pattern

_TAKING_PART = Pattern("参与|涉案|[数金]额|[起次笔]，", finds=["参与"])
_ARGUED = Pattern(
    "分得|准备用于|辩护|辩[称解]|前科|曾因|年[^，。]{0,8}因(?:犯|盗窃|诈骗)|判处|立案标准|[起点准]为|证[言实明]|陈述|(?<!如实)供述"
    f"|{SHOWING}|指控[^，：]{{0,16}}[数金]额[^，]{{0,4}}$",
    finds=["辩称", "证实"],
)
_EACH_HIS_OWN = Pattern("各[自人]所?参与|[数金]额(?:分别|依次)", finds=["各自参与"])
_CONCLUDING = Pattern("(?:机关|该院|本院|据此|并)，?认为", finds=["据此认为"])
_ITS_BAND = Pattern("[^，。；]{0,8}，?[属系]?于?数额(?:较|巨|特别)", finds=["，数额较"])
_OF_ATTEMPTS = Pattern("未遂[^，]*$", finds={"其中未遂金额": "未遂金额"})
_A_THRESHOLD = Pattern("以[上下]|至", finds=["以上"])
_NEARBY = 80  # Characters, from a name to the total that is his.


class Stated(NamedTuple):
    figure: Figure
    names: tuple[str, ...]  # Of those whose total it is said to be.

    @property
    def amount(self) -> Amount:
        return self.figure.amount


def is_a_total(facts: Facts, figure: Figure) -> bool:
    """Of an amount that stands outside every row."""
    amount = figure.amount
    if figure.role not in (*TAKEN, "recalled", "unknown") or amount.currency:
        return False
    if is_argued(figure) or _OF_ATTEMPTS.search(figure.clause):
        return False
    if _A_THRESHOLD.match(facts.reading.after(amount.span[1])) or "以上" in facts.text(amount.span):
        return False
    if _EACH_HIS_OWN.search(figure.sentence) and names_nothing(_alone(figure)):
        return True
    says_total = (
        TOTALLING.search(figure.clause)
        or _TAKING_PART.search(figure.sentence[-30:])
        or ("元" not in figure.sentence and _ITS_BAND.match(facts.sentence_after(amount.span[1])))
    )
    is_of_loot = figure.role != "unknown" or _TAKING_PART.search(figure.clause)
    return bool(is_summing_up(figure) or says_total) and bool(is_of_loot)


def _alone(figure: Figure) -> Figure:
    """Without the amounts that its clause lists before it."""
    return replace(figure, clause=figure.clause.rpartition("元")[2].removeprefix("即"))


def is_argued(figure: Figure) -> bool:
    return bool(_ARGUED.search(_CONCLUDING.split(figure.sentence)[-1]))


def is_one_persons(figure: Figure) -> bool:
    """As in 邵青参与盗窃3起，价值8150元, which may end the passage of the last theft."""
    is_listed = "参与" in figure.sentence and names_nothing(figure)
    is_his = is_listed or "参与" in figure.sentence[-30:] or figure.clause.endswith("应对")
    return is_his and not figure.amount.currency


def with_owners(cast: Cast, figures: Iterable[Figure]) -> Iterator[Stated]:
    for figure in figures:
        yield Stated(figure, tuple(dict.fromkeys(_subject(cast, figure.amount))))


def _subject(cast: Cast, amount: Amount) -> Sequence[str]:
    """The last suspects named together in its sentence."""
    facts, end = cast.facts, amount.span[0]
    names: list[str] = []
    for mention in reversed(facts.mentions.within((max(0, end - _NEARBY), end))):
        between = facts.text((mention.span[1], end))
        if {"。", "；", "\n"} & {*between} or (names and "，" in between):
            break
        if cast.is_suspect(mention):
            names.insert(0, facts.reading.passage(mention.span).words)
            end = mention.span[0]
    return names
