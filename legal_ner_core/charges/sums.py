"""Add up what one passage says was taken, and add nothing twice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import accumulate, pairwise

from legal_ner_core.charges.deeds import act_in
from legal_ner_core.charges.money import APART, TAKEN, Figure
from legal_ner_core.charges.phrasing import (
    APPRAISED,
    OF_ALL,
    ONCE_MORE,
    TOTALLING,
    is_about,
    is_beaten_down,
    is_claimed,
    is_of_goods_alone,
    is_only_due,
    is_summing_up,
    names_nothing,
)
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.text.pattern import Pattern

_APPRAISED_ANEW = Pattern("(?:重新|再次|二次)(?:鉴[定证]|认定|评估|估价)", finds=["重新鉴定"])
_REFERRING_BACK = Pattern("(?:该|上述|这)[^，、]{0,8}$", finds={"将该": "该"})
_HANDLING = Pattern("^[^又再]*[将把](?:被害人.{2,3}的)?(?:现金|人民币)*$", finds=["邵青将"])
_UNPACKING = Pattern(
    "[取拿掏]出(?:该|上述)|[将把从](?:该|上述)[^，]{0,6}[包夹箱袋]", finds=["取出该"]
)
_BY_CARD = Pattern("卡[^。]*(?:取[款走现出]|刷|消费)", finds=["卡分三次取款"])
_AMONG_THEM = Pattern("其中|包括|分别[为是]|第一[笔期]", finds=["其中"])


@dataclass
class Tally:
    counted: list[Figure] = field(default_factory=list)
    included: list[Figure] = field(default_factory=list)  # Within one of those counted.
    summings: list[Figure] = field(default_factory=list)  # Sums-up that these do not reach.
    unplaced: list[Figure] = field(default_factory=list)
    apart: list[Figure] = field(default_factory=list)  # Returned, got by resale, and the like.
    repeats: list[Figure] = field(default_factory=list)
    twice: list[Figure] = field(default_factory=list)  # Counted, though they may be repeats.
    is_by_payments: bool = False  # No verb says that what is counted was taken.


def agrees(stated: Amount, computed: Decimal) -> bool:
    """4650余 covers 4654, and not 4660."""
    rounding = 10 ** (len(digits := f"{stated.value:.0f}") - len(digits.rstrip("0")))
    excess = computed - stated.value
    return abs(excess) < 1 or (stated.approximate and 0 < excess < rounding)


def tally(figures: Sequence[Figure], has_goods: bool) -> Tally:
    found = _Adding(has_goods)
    roles = {figure.role for figure in figures}
    if has_goods and "item_value" not in roles:
        figures = [
            replace(f, role="item_value", is_guessed=True) if f.role == "bought" else f
            for f in figures
        ]
    figures = list(_with_the_last_appraisal(_without_demands(figures)))
    roles = {figure.role for figure in figures}
    is_beside_goods = "stolen_money" not in roles and any(f.is_paid_in for f in figures)
    by_payments = "paid" in roles and (roles.isdisjoint(TAKEN) or is_beside_goods)
    fallback = "paid" if by_payments else "recalled" if "stolen_money" not in roles else None
    for figure in figures:
        if figure.role == fallback and not (roles & {*TAKEN} and is_summing_up(figure)):
            found.add(replace(figure, role="stolen_money"))
        elif figure.role in TAKEN or (figure.role == "recalled" and is_summing_up(figure)):
            found.add(figure if figure.role in TAKEN else replace(figure, role="stolen_money"))
        elif figure.role in ("paid", "recalled", "unknown") and not found.is_a_part(figure):
            found.unplaced.append(figure)
        elif figure.role in APART:
            found.apart.append(figure)
    counted = _without_parts_of_a_whole(found.counted)
    known = {0, *sums_within(figure.amount for figure in counted)}
    is_told_twice = worth(f for f in found.unplaced if f.role == "paid") in known
    unplaced = [
        figure
        for figure in found.unplaced
        if figure.amount.value not in known and not (is_told_twice and figure.role == "paid")
    ]
    return Tally(
        counted,
        found.included,
        found.summings,
        unplaced,
        once(found.apart),
        found.repeats,
        found.twice,
        by_payments,
    )


def worth(figures: Iterable[Figure]) -> Decimal:
    return in_yuan(figure.amount for figure in figures).value


def sums_within(amounts: Iterable[Amount]) -> set[Decimal]:
    """Each value, and each running total."""
    values = [amount.value for amount in amounts]
    return {*values, *accumulate(values)}


def once(apart: Sequence[Figure]) -> list[Figure]:
    """Money that is handed in and then handed back, or listed and then added up, is there once."""
    kept: list[Figure] = []
    totals: dict[str, Decimal] = {}
    said: dict[tuple[str, Decimal], Figure] = {}
    for figure in apart:
        role, value = figure.role, figure.amount.value
        same = said.get((role, value))
        is_again = same is not None and (not figure.follows(same) or "的" in figure.clause[-6:])
        is_again |= bool(same and same.amount.count and not figure.amount.count)
        if not is_again and not (TOTALLING.search(figure.clause) and totals.get(role) == value):
            kept.append(figure)
            totals[role], said[role, value] = totals.get(role, 0) + value, figure
    return kept


def _without_demands(figures: Sequence[Figure]) -> list[Figure]:
    """What was demanded or agreed gives way to what was then paid."""
    due = set(filter(is_only_due, figures))
    due |= {first for first, then in pairwise(figures) if is_beaten_down(first, then)}
    got = (n for n, f in enumerate(figures) if f.role in ("paid", *TAKEN) and f not in due)
    last = max(got, default=0)
    return [f for n, f in enumerate(figures) if n >= last or f not in due]


def _with_the_last_appraisal(figures: Sequence[Figure]) -> Iterator[Figure]:
    """Values that a fresh appraisal follows are left out, for a person to check. So is the
    victim's word for one, if any appraisal follows."""
    anew = (n for n, f in enumerate(figures) if _APPRAISED_ANEW.search(f.sentence))
    first = next(anew, 0)
    last = max((n for n, f in enumerate(figures) if APPRAISED.search(f.sentence)), default=0)
    for number, figure in enumerate(figures):
        is_outdated = number < (last if is_claimed(figure) else first)
        is_a_value = figure.role == "item_value" and not figure.is_firm
        yield replace(figure, role="unknown") if is_outdated and is_a_value else figure


def _without_parts_of_a_whole(counted: Sequence[Figure]) -> list[Figure]:
    """A total may come first, and its parts after it."""
    totals = list(accumulate((f.amount.value for f in counted), initial=Decimal(0)))
    reached = {total: number for number, total in enumerate(totals)}
    return [
        figure
        for number, figure in enumerate(counted, 1)
        if not TOTALLING.search(figure.clause)
        or reached.get(totals[number] + figure.amount.value, 0) < number + 2
    ]


class _Adding(Tally):
    """Each step takes constant time, or nearly."""

    def __init__(self, has_goods: bool) -> None:
        super().__init__()
        self._has_goods = has_goods
        self._last_cash: Figure | None = None
        self._totals = [Decimal(0)]  # Of the first n counted.
        self._count_at_total = {Decimal(0): 0}
        self._of_role = dict.fromkeys(TAKEN, Decimal(0))
        self._firsts: dict[tuple[Decimal, str | None], Figure] = {}

    def add(self, figure: Figure) -> None:
        is_again = self._is_said_again(figure) or self._is_unpacked(figure)
        if not is_again and self._is_the_part_taken(figure):
            self.unplaced.append(figure)
        if is_again or self._adds_up(figure) or self.is_a_part(figure):
            self.repeats.append(figure)
            return
        is_late = self._of_role["item_value"] and not figure.follows(self.counted[-1])
        is_near = is_late and self.counted[1:] and is_about(figure, self._totals[-1])
        if is_near or self._is_rounded(figure):
            self.summings.append(figure)
            return
        if self.counted and is_summing_up(figure) and not figure.amount.currency:
            is_valued = bool(self._of_role["item_value"])
            values_goods = figure.role == "item_value" and self._has_goods and not is_valued
            holds_cash = not is_of_goods_alone(figure) and figure.amount.value > self._totals[-1]
            if values_goods and holds_cash:  # As in 现金200元、手机1部，共计价值900元.
                self._include_all()
            elif self._is_of_the_whole(figure, values_goods):
                self.summings.append(figure)
                return
        self._count(figure)

    def _is_of_the_whole(self, figure: Figure, values_goods: bool) -> bool:
        if values_goods or (figure.has_verb and ONCE_MORE.search(figure.sentence[-40:])):
            return False
        # In 窃得现金共计500元 after a valued phone, the total is only of the cash.
        if "现金" in figure.clause and not self._of_role["stolen_money"]:
            return bool(OF_ALL.search(figure.clause))
        is_bare = not figure.has_verb and not APPRAISED.search(figure.sentence)
        return (
            bool(OF_ALL.search(figure.clause)) or is_bare or figure.amount.value >= self._totals[-1]
        )

    def _is_said_again(self, figure: Figure) -> bool:
        if not (same := self._firsts.get((figure.amount.value, figure.amount.currency))):
            is_known = any(each.amount.value == figure.amount.value for each in self.included[-9:])
            return is_known and not (figure.has_verb or figure.is_firm)
        if same.amount.count or figure.amount.count or _REFERRING_BACK.search(figure.clause):
            return not (same.amount.count and figure.amount.count)
        if is_summing_up(figure) or (same.role != figure.role and not same.has_verb):
            return True
        if _HANDLING.search(figure.clause) and not _HANDLING.search(same.clause):
            return figure.role == "stolen_money"
        if figure.follows(same) or len(figure.sentence) > 150:
            return False
        are_appraised = APPRAISED.search(same.sentence) and APPRAISED.search(figure.sentence)
        are_taken = same.has_verb and figure.has_verb
        is_other = same.role != figure.role or ONCE_MORE.search(figure.sentence)
        return not (is_other or are_taken or (are_appraised and same.clause != figure.clause))

    def _is_unpacked(self, figure: Figure) -> bool:
        """Cash that a later sentence takes out of the bag in which it was stolen."""
        cash = self._last_cash
        if not cash or figure.is_firm or figure.role != cash.role or figure.follows(cash):
            return False
        return figure.amount.value < cash.amount.value and bool(_UNPACKING.search(figure.clause))

    def _is_rounded(self, figure: Figure) -> bool:
        """A clause that names nothing, and comes within a fiftieth of all before it."""
        is_near = abs(figure.amount.value - self._totals[-1]) * 50 < self._totals[-1]
        is_general = names_nothing(figure) and not figure.is_firm
        return bool(is_near and is_general and self.counted[1:]) and "（" not in figure.sentence

    def _adds_up(self, figure: Figure) -> bool:
        """Whether it is the sum of the amounts just before it, or of all of its kind."""
        if len(self.counted) < 2:
            return False
        if not (TOTALLING.search(figure.clause) or is_summing_up(figure)):
            is_silent = figure.is_guessed and not figure.has_verb
            is_silent |= bool(_REFERRING_BACK.search(figure.clause))
            return (
                is_silent and "元" not in figure.clause and figure.amount.value == self._totals[-1]
            )
        since = self._count_at_total.get(self._totals[-1] - figure.amount.value, len(self.counted))
        wholes = (self._totals[-1], self._of_role[figure.role])
        return since < len(self.counted) - 1 or any(agrees(figure.amount, w) for w in wholes)

    def is_a_part(self, figure: Figure) -> bool:
        """As after 骗取5万元，其中."""
        if not self.counted or figure.is_firm:
            return False
        whole, value = self.counted[-1], figure.amount.value
        if not figure.sentence.startswith(whole.sentence):
            is_cash = figure.role in ("stolen_money", "paid") and not figure.has_verb
            return is_cash and figure.sentence.startswith("其中") and value < self._totals[-1]
        since = figure.sentence[len(whole.sentence) :]
        among = _AMONG_THEM.search(since)
        return bool(among and not act_in(since[: among.start()])) and value < whole.amount.value

    def _is_the_part_taken(self, figure: Figure) -> bool:
        """As after 包内有现金5000元，其中, where no verb says that the whole was taken."""
        if not (figure.has_verb and self.is_a_part(figure)):
            return False
        whole = self.counted[-1]
        return not (act_in(whole.sentence) or TOTALLING.search(whole.clause))

    def _include_all(self) -> None:
        self.included += self.counted
        self.counted, self._totals, self._count_at_total = [], [Decimal(0)], {Decimal(0): 0}
        self._of_role, self._firsts = dict.fromkeys(TAKEN, Decimal(0)), {}

    def _count(self, figure: Figure) -> None:
        same = self._firsts.get((figure.amount.value, figure.amount.currency))
        is_listed = same and figure.clause.startswith(same.clause)
        is_cash = figure.role == "stolen_money" and len(figure.clause) < 70
        if is_cash and not figure.is_firm and not ONCE_MORE.search(figure.sentence):
            cash = self._last_cash
            is_later = cash and not figure.follows(cash)
            if cash and _BY_CARD.search(figure.sentence) and "卡" not in cash.clause:
                is_later = False  # The first was in the wallet, and this is in the bank.
            is_same = same and not is_listed and not (same.has_verb and figure.has_verb)
            self.twice += [figure] * bool(is_same or (is_later and len(figure.sentence) < 190))
        is_the_sum = len(self.counted) > 1 and figure.amount.value == self._totals[-1]
        if is_the_sum and not figure.is_firm and "元" not in figure.clause:
            self.twice.append(figure)
        self._last_cash = figure if figure.role == "stolen_money" else self._last_cash
        self.counted.append(figure)
        self._totals.append(self._totals[-1] + worth([figure]))
        self._of_role[figure.role] += worth([figure])
        self._count_at_total.setdefault(self._totals[-1], len(self.counted))
        self._firsts.setdefault((figure.amount.value, figure.amount.currency), figure)
