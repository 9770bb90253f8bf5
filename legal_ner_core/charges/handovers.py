"""Follow the money in a fraud or an extortion, where the victim hands it over.

What reaches a suspect from someone else is the loot. What he then does with it is no more loot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.cues import PAYING, RECEIVING
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.money import TAKEN, Figure
from legal_ner_core.charges.phrasing import APPRAISED, ONCE_MORE, is_asked, is_summing_up
from legal_ner_core.judgment.model import Mention
from legal_ner_core.text.pattern import Pattern

HANDED_OVER = ("fraud", "extortion")
Way = Literal["in", "out", "aside"]  # To a suspect, from one, or between others.

_MOVING = Pattern(f"(?P<receiving>{RECEIVING})|{PAYING}", finds=["收取", "汇去"])
_NO_SUBJECT = Pattern(
    "(?:[向给按照应对为与和同从将把至到入找经替予、]|收[取到受下]|骗[取得]|交由)(?:了|被[告害]人)*$",
    finds={"向被告人": "向被告人"},
)
_MAKING_SOMEONE = Pattern("让|要求|使(?!用)|诱[骗导]|逼迫?|[责勒]令|叫", finds=["让"])
_GOT_BY_THE_CRIME = Pattern(
    "骗(?![得来]的)|敲诈|勒索|[索讹]得|得款|到手|透支|盗刷|迫|逼", finds=["骗"]
)
_GOODS_GIVEN = Pattern("骗|敲诈|索|[交送借租][给付出予]|给付|[拿取开带]走|为其|占", finds=["交给"])
_FAKE = Pattern("假(?![期日])|仿|赝|[仅只](?:价?值|为)", finds=["仅值"])
_FROM_THE_LOOT = Pattern(
    "(?:将|把|其中|其余|余下|随即|取现)[^，]*$|所[骗得]|赃款", finds=["其中", "赃款"]
)
_UNSETTLED = (*TAKEN, "paid", "bought", "unknown")
_LONGEST_SENTENCE = 150


def as_handed_over(cast: Cast, figures: Sequence[Figure]) -> Iterator[Figure]:
    """The figures of one row, with the roles that the way of each payment gives them."""
    ways = {figure: _way(cast, figure) for figure in figures}
    said = {figure for figure in figures if _is_said_to_be_loot(figure)}
    paid_in = {f for f, way in ways.items() if way == "in" and not is_asked(f)} - said
    loot = said | paid_in | {f for f, way in ways.items() if f.role == "paid" and not way}
    so_far = Decimal(0)
    for figure in figures:
        if figure.is_firm or figure in said or figure.role not in _UNSETTLED:
            yield figure
        elif figure in paid_in:
            is_further = said and (ONCE_MORE.search(figure.clause) or "迫" in figure.sentence)
            yield replace(figure, role="stolen_money" if is_further else "paid", is_paid_in=True)
        elif figure.amount.value <= so_far and _is_spent(cast, figure):
            yield replace(figure, role="other")
        elif paid_in and figure.is_guessed:  # The model knows only thefts.
            yield replace(figure, role="recalled" if is_summing_up(figure) else "unknown")
        elif ways[figure] in ("out", "aside"):
            yield replace(figure, role="unknown" if loot else "paid", is_guessed=True)
        elif _may_be_bait(cast.facts, figure):
            yield replace(figure, role="unknown" if loot else figure.role, is_guessed=True)
        else:
            yield figure
        so_far += figure.amount.value if figure in loot else 0


def _is_said_to_be_loot(figure: Figure) -> bool:
    return figure.role == "stolen_money" and bool(_GOT_BY_THE_CRIME.search(figure.clause))


def _is_spent(cast: Cast, figure: Figure) -> bool:
    is_of_goods = figure.role == "item_value" and not figure.is_guessed
    subject = _subject(cast.facts, figure.amount.span[0])
    is_by_a_suspect = not subject or cast.is_in_league(subject)
    return is_by_a_suspect and not is_of_goods and bool(_FROM_THE_LOOT.search(figure.sentence))


def _may_be_bait(facts: Facts, figure: Figure) -> bool:
    """Goods that nobody is said to give may be those that the swindler held out."""
    told = figure.sentence + facts.reading.after(figure.amount.span[1])
    is_given = _GOODS_GIVEN.search(told) or APPRAISED.search(told)
    is_fake = _FAKE.search(figure.clause)
    return figure.role in ("item_value", "bought") and bool(is_fake or not is_given)


def _way(cast: Cast, figure: Figure) -> Way | None:
    """None if the words tell of no payment, or do not say who made it."""
    facts, (start, end) = cast.facts, figure.amount.span
    is_money = figure.role in ("paid", "unknown", "stolen_money") or figure.is_guessed
    after = facts.reading.after(end)[: None if "将" in figure.clause else 5]
    verbs = [*_MOVING.finditer(figure.clause)][-1:] or [*_MOVING.finditer(after)][:1]
    if not (verbs and is_money) or figure.has_verb:
        return None
    if not (subject := _subject(facts, start)):
        others = facts.mentions.within((start - len(figure.clause), start))[-1:]
        is_to_a_victim = others and not verbs[0]["receiving"] and not cast.is_suspect(others[0])
        return "out" if is_to_a_victim else None
    if not verbs[0]["receiving"]:
        is_made_to = _MAKING_SOMEONE.search(figure.clause)
        return "out" if cast.is_in_league(subject) and not is_made_to else "in"
    if cast.is_in_league(subject):
        return "in"
    return "aside" if "借" in verbs[0][0] else None


def _subject(facts: Facts, offset: int) -> Mention | None:
    """Who acts in the clause that reaches `offset`, or else in the last before it to name one."""
    for mention in reversed(facts.mentions.within((offset - _LONGEST_SENTENCE, offset))):
        before, since = facts.reading.before(mention.span[0]), facts.text((mention.span[1], offset))
        if "。" in since:
            break
        is_second = facts.mentions.within((mention.span[0] - len(before), mention.span[0]))
        is_passed_over = "，" in since and is_second and not _MAKING_SOMEONE.search(before)
        if not (since.startswith("的") or _NO_SUBJECT.search(before) or is_passed_over):
            return mention
    return None
