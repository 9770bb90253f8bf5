"""An amount with the part that it plays, which a person, its wording or the model decides."""

from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import cast

from legal_ner_core.charges.cues import CASH, SELLING, TAKEN_AFTER, Role, cues_in, role_by_wording
from legal_ner_core.charges.facts import Facts
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.amounts import NUMBER, Amount
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern

TAKEN = ("item_value", "stolen_money")
APART = ("proceeds", "returned", "compensation", "damage")

_CLOSED_BRACKETS = Pattern("（[^（）]*）", finds=["（面值90元）"])
_LAST_CLAUSE = Pattern("[，；：]", finds=["，"])
_AFTER_ITS_TOTAL = Pattern("元（[^（）]*$", finds=["元（单价"])
_COUNTER = "[个只部台辆条块件箱瓶盒包袋张根桶组套把枚头对双米吨斤克卷捆棵株副罐股]|公斤|千克"
_APIECE = Pattern(
    f"(?:每(?P<counter>{_COUNTER})|单价)[^，、元]{{0,12}}$", finds={"每个价值": "每个价值"}
)
_PER = Pattern(f"[/每一](?P<counter>{_COUNTER})(?![^，。）、的])", finds=["/斤"])
_QUANTITY = Pattern(f"(?<![每第])(?P<number>{NUMBER})余?(?P<counter>{_COUNTER})", finds=["4个"])
_EACH = Pattern(
    "均(?:价值|现金|人民币|[骗盗窃][取得]|为)*$"
    r"|(?:各(?![种类自项地级个式被处位国])|每[人户])[^，、元\d一（共]{0,12}$",
    finds=["各价值", "每人收取押金"],
    ignores=["各类香烟价值", "各1部共计"],
)
_EACH_TIME = Pattern("每个?(?P<period>[次期月周天笔])[^，、元]{0,20}$", finds=["每月收取"])
_PERIODS = Pattern(
    f"(?<![第年])(?P<number>{NUMBER})(?:个(?=月)|(?!月))(?P<period>[次期月周天笔])",
    finds=["6个月", "三次"],
    ignores=["3月"],
)
_DAYS = Pattern(
    r"(?:\d+[月日][^，、各]{0,3}[、和及])+(?:\d+[月日])+[^，、]{0,3}各", finds=["6月、7月各"]
)
_AND = Pattern("[、和及]", finds=["、"])
_AN_ITEM = Pattern("[^，。、；：和及]+", finds={"电锤2把、角磨机3台": "电锤2把"})
_PEOPLE = Pattern(f"(?P<it>{NUMBER})(?:[名位]|人(?!民))", finds={"5名被害人": "5"})


@dataclass(frozen=True)
class Figure:
    """An amount, with the words before it that decide its part."""

    amount: Amount
    role: Role
    clause: str
    sentence: str
    is_firm: bool = False  # A person gave it its role.
    has_verb: bool = False  # Its own clause says that it is being taken.
    is_guessed: bool = False  # The wording is silent, so the model gave it its role.
    is_paid_in: bool = False  # It went to a suspect from someone else.

    def follows(self, earlier: "Figure") -> bool:
        """Whether it stands later in the same sentence."""
        return self.sentence.startswith(earlier.sentence.partition("（")[0])


def figure_of(facts: Facts, amount: Amount) -> Figure:
    """A person's label is final. Then the wording decides, and failing that the model."""
    clause = _CLOSED_BRACKETS.sub("", facts.reading.before(amount.span[0]))
    sentence = _CLOSED_BRACKETS.sub("", facts.sentence_before(amount.span[0], "。\n"))
    if "）" in clause:  # It began at a comma within brackets.
        clause = _LAST_CLAUSE.split(sentence)[-1]
    after, over = facts.reading.after(amount.span[1]), facts.over(amount.span)
    sums = [entity for entity in over if kind_of(entity.label) == "sum"]
    firm = next((entity for entity in sums if entity.confirmed), None)
    role = cast(Role, firm.label) if firm else role_by_wording(facts, amount, clause, sentence)
    is_guessed = role == "unknown" and not CASH.search(clause + after[:2])
    if role == "unknown" and sums:
        is_of_goods = sums[0].label == "proceeds" and not SELLING.search(sentence)
        role = "recalled" if is_of_goods else cast(Role, sums[0].label)
    elif role == "unknown" and any(entity.label == "stolen_item" for entity in over):
        role = "stolen_money"
    has_verb = "taken" in cues_in(clause) or bool(TAKEN_AFTER.match(after))
    figure = Figure(amount, role, clause, sentence, bool(firm), has_verb, is_guessed)
    is_whole = role in ("other", "returned", "compensation", "damage")
    return figure if is_whole else _multiplied(facts, figure, after)


def _multiplied(facts: Facts, figure: Figure, after: str) -> Figure:
    """电瓶4个，每个价值150元 is 600. Without a quantity, a price apiece settles nothing."""
    amount, count = figure.amount, None
    if apiece := _APIECE.search(figure.clause) or _PER.match(after):
        if _AFTER_ITS_TOTAL.search(figure.clause):
            return replace(figure, role="other")
        count = _quantity(facts, figure, apiece["counter"], after)
        if figure.role in ("stolen_money", "unknown") and not figure.is_firm:
            figure = replace(figure, role="item_value")
    elif regular := _EACH_TIME.search(figure.clause):
        whole = figure.clause + figure.sentence + facts.sentence_after(amount.span[1])
        periods = (m for m in _PERIODS.finditer(whole) if m["period"] == regular["period"])
        count = next((value_of(m["number"]) for m in periods), None)
        if figure.is_guessed and "taken" in cues_in(figure.sentence):
            figure = replace(figure, role="stolen_money", is_guessed=False)
    elif _EACH.search(figure.clause):
        count = _how_many(facts, figure)
    else:
        return figure
    if count is None:
        return figure if figure.is_firm else replace(figure, role="unknown")
    return replace(figure, amount=replace(amount, value=amount.value * count, count=count))


def _quantity(facts: Facts, figure: Figure, counter: str | None, after: str) -> Decimal | None:
    """Of several goods, that of the one which the price's clause names, or else of the last."""

    def quantities(text: str) -> list[Decimal]:
        return [
            value_of(q["number"])
            for q in _QUANTITY.finditer(text)
            if counter in (None, q["counter"])
        ]

    if later := quantities(after.partition("）")[0]):
        return later[0]
    told = facts.sentence_before(figure.amount.span[0], "\n")[-120:]
    items = [item[0] for item in _AN_ITEM.finditer(told)][::-1]
    counted = (item for item in items if quantities(item))
    best = max(counted, key=lambda item: len({*pairwise(items[0])} & {*pairwise(item)}), default="")
    return quantities(best)[-1] if best else None


def _how_many(facts: Facts, figure: Figure) -> Decimal | None:
    """The people or the days of which 各 ("each") is said."""
    if people := _PEOPLE.search(figure.clause):
        return value_of(people["it"])
    if days := _DAYS.search(figure.clause):
        return Decimal(len(_AND.split(days[0])))
    end = figure.amount.span[0]
    for told in (figure.clause, figure.sentence):
        named = facts.mentions.within((end - len(told), end))
        victims = {m.name for m in named if m.label == "victim" or m.shared_part == Part.VICTIM}
        if len(victims) > 1:
            return Decimal(len(victims))
    return None
