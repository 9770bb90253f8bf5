"""Give every amount of a document its place: in a row, as a stated total, or apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, partial

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.endings import Ending
from legal_ner_core.charges.episodes import OPENING
from legal_ner_core.charges.family import Table
from legal_ner_core.charges.handovers import HANDED_OVER, as_handed_over
from legal_ner_core.charges.money import APART, TAKEN, Figure, figure_of
from legal_ner_core.charges.phrasing import (
    TOTALLING,
    is_asked,
    is_claimed,
    is_loot_spent,
    is_of_goods_alone,
    is_summing_up,
    names_nothing,
)
from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.stated import Stated, is_a_total, is_argued, with_owners
from legal_ner_core.charges.sums import agrees, once, sums_within, tally, worth
from legal_ner_core.judgment.model import SectionKind
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.text.pattern import Pattern

_IN_THE_LOOT = Pattern("[盗窃偷扒][得走取窃][^，]*$|[内中里]装?有", finds=["窃得钱包、"])


@dataclass
class Ledger:
    table: Table
    cast: Cast
    is_about_it: Callable[[str], bool]
    section: SectionKind | None
    statements: list[Stated] = field(default_factory=list)
    apart: list[Figure] = field(default_factory=list)
    strays: list[Amount] = field(default_factory=list)
    _totals: list[Figure] = field(default_factory=list)
    _unplaced: list[tuple[Offence, Figure]] = field(default_factory=list)
    _left_out: list[tuple[Offence, Figure]] = field(default_factory=list)
    _doubled: list[tuple[Offence, Figure]] = field(default_factory=list)

    def fill(self, rows: Sequence[Offence]) -> None:
        own = [self._figures(self.table.facts.amounts.within(*row.parts)) for row in rows]
        if self.table.crime in HANDED_OVER:
            own = [list(as_handed_over(self.cast, figures)) for figures in own]
        told = self._outside(self.section) if self.section else []
        ending = Ending(self.table.facts, partial(self._outside, "evidence"))
        if len(rows) > 1:
            own[-1] = ending.without_closing(rows, own)
        if rows:
            told = ending.with_late_values(rows, own, told)
        self._totals, self.apart = ending.totals, ending.apart
        so_far, earlier = Decimal(0), set[Decimal]()
        for row, figures in zip(rows, own, strict=True):
            self._fill(
                row, list(_without_running_totals(figures, so_far, earlier)), row is rows[-1]
            )
            for amount in row.counted(*TAKEN)[1:] if len(earlier) > 1 else ():
                if amount.value == so_far:  # Whatever its words, it may add up the rows above.
                    row.doubt("stolen_money", "twice", amount.span)
            earlier.add(so_far)
            so_far += in_yuan(row.counted(*TAKEN)).value
        self._read_the_rest(told)

    def _figures(self, amounts: Sequence[Amount]) -> list[Figure]:
        """Their clauses lose the suspects' names, which leaves a summing-up in general words."""
        facts, figures = self.table.facts, []
        for figure in (figure_of(facts, amount) for amount in amounts):
            start, clause = figure.amount.span[0], figure.clause
            near = filter(self.cast.is_suspect, facts.mentions.within((start - 60, start)))
            for name in sorted({mention.name for mention in near}, key=len, reverse=True):
                clause = clause.replace(name, "")
            figures.append(replace(figure, clause=clause))
        return figures

    def _outside(self, *kinds: SectionKind) -> list[Figure]:
        """Of these sections, in no row of any table."""
        facts = self.table.facts
        spans = (section.span for section in facts.judgment.sections if section.kind in kinds)
        return self._figures([a for a in facts.amounts.within(*spans) if a not in self._in_rows])

    @cached_property
    def _in_rows(self) -> set[Amount]:
        parts = (part for episode in self.table.every_episode for part in episode.parts)
        return set(self.table.facts.amounts.within(*parts))

    def _fill(self, row: Offence, figures: Sequence[Figure], is_last: bool) -> None:
        found = tally(figures, has_goods=bool(row.words["stolen_item"]))
        for figure in sorted(
            [*found.counted, *found.included, *found.apart], key=lambda f: f.amount.span
        ):
            row.sums[figure.role].append(figure.amount)
        row.included = {figure.amount for figure in found.included}
        is_alone = len(self.table.rows) == 1
        self._totals += (f for f in found.repeats if is_alone and is_summing_up(f))
        for figure in found.summings:
            if is_alone or (is_last and figure.amount.value > 2 * worth(found.counted)):
                self._totals.append(figure)
            else:
                row.doubt("item_value", "differs", figure.amount.span)
        if figures and not found.counted and not found.unplaced:
            row.doubt("item_value", "only_others", figures[0].amount.span)
        for figure in filter(self._is_unsure, found.counted):
            row.doubt("stolen_money", "guessed", figure.amount.span)
        self._left_out += ((row, f) for f in (*found.unplaced, *found.summings))
        self._doubled += ((row, figure) for figure in found.twice)
        for figure in found.twice:
            row.doubt("stolen_money", "twice", figure.amount.span)
        self._unplaced += ((row, figure) for figure in found.unplaced)
        is_added_up = any(agrees(f.amount, worth(found.counted)) for f in found.repeats)
        are_several = len(found.counted) > 1 and not is_added_up
        if found.is_by_payments and found.counted and (self.table.crime == "theft" or are_several):
            row.doubt("stolen_money", "only_paid", found.counted[0].amount.span)

    def _is_unsure(self, figure: Figure) -> bool:
        """The model knows only thefts, and is to be trusted in the sentence that tells one."""
        is_theft = self.table.crime == "theft" and figure.role == "stolen_money"
        is_told = is_theft and (figure.has_verb or _IN_THE_LOOT.search(figure.sentence))
        is_guessed = (figure.is_guessed and not is_told) or is_claimed(figure)
        return is_asked(replace(figure, role="paid")) or bool(is_guessed)

    def _read_the_rest(self, told: Sequence[Figure]) -> None:
        facts, rows = self.table.facts, self.table.rows
        reasoned = self._outside("reasoning") if self.section != "reasoning" else []
        about = [f for f in (*told, *reasoned) if self.is_about_it(f.sentence)]
        totals = [*self._totals, *(f for f in about if is_a_total(facts, f))]
        totals += (f for f in reasoned if f not in totals and self._is_a_finding(f))
        if not totals and self.section != "charge":
            charged = self._outside("charge")
            totals = [f for f in charged if self._is_the_indictments_total(f)]
        self.statements = list(with_owners(self.cast, totals))
        self._reconcile([figure.amount for figure in totals])
        taken = [amount for row in rows for amount in row.counted(*TAKEN)]
        known = sums_within(taken) | {f.amount.value for f in totals}
        known |= {in_yuan(row.counted(*TAKEN)).value for row in rows}
        known |= {in_yuan(a for row in rows for a in row.counted(c)).value for c in TAKEN}
        wholes = {in_yuan(taken).value, *(f.amount.value for f in totals)}
        for row, figure in self._unplaced:  # A payment may equal another row's sum by chance.
            if figure.amount.value not in (wholes if figure.role == "paid" else known):
                row.doubt("stolen_money", "unplaced", figure.amount.span)
        if self.table.is_alone:
            self.strays = [f.amount for f in self._strays(told) if f.amount.value not in known]
            apart = [*self.apart, *(f for f in told if f.role in APART), *self._given_back()]
            self.apart = list(self._further(once(apart)))

    def _strays(self, told: Sequence[Figure]) -> Iterator[Figure]:
        """Loot that no row holds, and loot spent or shared that is more than all the rows hold."""
        facts, rows = self.table.facts, self.table.rows
        loot = (*TAKEN, "paid") if self.table.crime in HANDED_OVER else TAKEN
        loose = [f for f in told if f.role in loot or self._is_in_the_list(f)]
        total = in_yuan(amount for row in rows for amount in row.counted(*TAKEN)).value
        within = self._figures(facts.amounts.within(*(part for row in rows for part in row.parts)))
        loose += (f for f in (*within, *told) if f.amount.value > total > 0 and is_loot_spent(f))
        return (f for f in loose if not is_argued(f) and f.amount.currency is None)

    def _is_in_the_list(self, figure: Figure) -> bool:
        """Its sentence has a number and a date, as the rows have."""
        facts, start = self.table.facts, figure.amount.span[0]
        item = facts.sentence_before(start)
        is_listed = OPENING.match(item) and facts.dates.within((start - len(item), start))
        return bool(is_listed) and figure.role not in (*APART, "other")

    def _given_back(self) -> Iterator[Figure]:
        """The findings may tell of it apart from the facts, or after a crime of another family."""
        table = self.table
        own = set(table.facts.amounts.within(*(part for row in table.rows for part in row.parts)))
        findings = (s.span for s in table.facts.judgment.sections if s.kind == "findings")
        unread = (a for a in table.facts.amounts.within(*findings) if a not in own)
        for figure in self._figures(list(unread)):
            if figure.amount in self._in_rows:
                yield from [figure] * (figure.role == "returned" and "退" in figure.clause)
            elif self.section != "findings" and figure.role in ("returned", "compensation"):
                yield figure

    def _is_a_finding(self, figure: Figure) -> bool:
        """As in 邵青诈骗45500元, in the reasoning."""
        is_general = figure.has_verb and names_nothing(figure) and not is_argued(figure)
        return is_general and figure.role in TAKEN and self.is_about_it(figure.sentence)

    def _reconcile(self, stated: Sequence[Amount]) -> None:
        """The document's total settles an amount in doubt, if that is just the difference."""
        total = in_yuan(a for row in self.table.completed for a in row.counted(*TAKEN)).value
        whole = max(stated, key=lambda amount: amount.value, default=None)
        if not whole or any(agrees(amount, total) for amount in stated):
            return
        for sign, doubtful in ((1, self._left_out), (-1, self._doubled)):
            every = [(r, f) for r, f in doubtful if r.outcome == "completed" and f.amount != whole]
            for chosen in (every, *([each] for each in every)):
                if chosen and agrees(whole, total + sign * worth(f for _, f in chosen)):
                    for row, figure in chosen:
                        self._settle(row, figure, is_counted=sign > 0)
                    return

    def _settle(self, row: Offence, figure: Figure, is_counted: bool) -> None:
        if is_counted:
            row.sums[figure.role if figure.role in TAKEN else "stolen_money"].append(figure.amount)
            self.statements = [each for each in self.statements if each.amount != figure.amount]
        else:
            row.included.add(figure.amount)

    def _is_the_indictments_total(self, figure: Figure) -> bool:
        """The indictment also retells each crime, and the court may have found less."""
        total = in_yuan(a for row in self.table.rows for a in row.counted(*TAKEN)).value
        return (
            is_summing_up(figure) and not is_of_goods_alone(figure) and agrees(figure.amount, total)
        )

    def _further(self, figures: Sequence[Figure]) -> Iterator[Figure]:
        """Those that no row has told already."""
        rows = self.table.rows
        told = {c: sums_within(a for row in rows for a in row.sums[c]) for c in APART}
        return (f for f in figures if f.amount.value not in told[f.role] and not is_argued(f))


def _without_running_totals(
    figures: Sequence[Figure], so_far: Decimal, earlier: set[Decimal]
) -> Iterator[Figure]:
    """共骗取1.5万元 may add this row to those just above. `earlier` is the sum before each."""
    start = so_far
    for figure in figures:
        reaches_back = so_far > start and start != so_far - figure.amount.value in earlier
        if not (reaches_back and figure.has_verb and TOTALLING.search(figure.clause)):
            so_far += figure.amount.value if figure.role in TAKEN else 0
            yield figure
