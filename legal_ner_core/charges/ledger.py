"""Give every amount of a document its place: in a row, as a stated total, or apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.family import Table
from legal_ner_core.charges.money import APART, TAKEN, Figure, figure_of
from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.stated import Stated, is_a_total, is_argued, is_one_persons, with_owners
from legal_ner_core.charges.sums import (
    APPRAISED,
    ONCE_MORE,
    TOTALLING,
    agrees,
    is_about,
    is_asked,
    is_of_goods_alone,
    is_summing_up,
    names_nothing,
    once,
    sums_within,
    tally,
    worth,
)
from legal_ner_core.judgment.model import SectionKind
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.text.pattern import Pattern

_AFTER_ALL = Pattern("案发|到案|归案|审理|另查|侦查|[家亲]属", finds=["案发"])
_THE_SAME_GOODS = Pattern("该|此", finds=["该"])
_IN_THE_LOOT = Pattern("[盗窃偷扒][得走取窃][^，]*$|[内中里]装?有", finds=["窃得钱包、"])
_THE_VICTIMS_WORD = Pattern(
    "(?:^[^，被]{2,4}|(?:[被受]害人|[失事]主|据)[^，]{0,4})(?<![谎假佯诈声名简])称(?!.*(?:鉴定|认定|[盗窃骗抢][得走取]))"
    "|(?:自[报述估]|报失价)(?!.*(?:鉴定|认定))",
    finds={"据贺岚称，手机价值": "据贺岚称", "被害人自报价值": "自报"},
    ignores=["邵青谎称借用"],
)
_CARD = Pattern("卡|账户", finds=["卡"])
_STOCK_WORDS = Pattern("被害人|价值|被盗|[一1][部辆台个]", finds=["被盗"])
_MOST_ROWS_MATCHED = 100  # Beyond it, matching each value to a row would take quadratic time.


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
        told = self._outside(self.section) if self.section else []
        if len(rows) > 1:
            own[-1] = self._without_closing(rows, own)
        if rows:
            told = self._with_late_values(rows, own, told)
        so_far, earlier = Decimal(0), set[Decimal]()
        for row, figures in zip(rows, own, strict=True):
            self._fill(
                row, list(_without_running_totals(figures, so_far, earlier)), row is rows[-1]
            )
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

    def _without_closing(self, rows: Sequence[Offence], own: list[list[Figure]]) -> list[Figure]:
        """The total of all the crimes often ends the last one's passage, and is no part of it."""
        last, before = rows[-1], [figure for figures in own[:-1] for figure in figures]
        earlier = worth(f for figures in own[:-1] for f in tally(figures, True).counted)
        has_goods = any(row.words["stolen_item"] for row in rows[:-1])
        none_valued = has_goods and all(figure.role != "item_value" for figure in before)
        kept: list[Figure] = []
        so_far, is_valued = earlier, not last.words["stolen_item"]

        def closes(figure: Figure) -> bool:
            amount, is_late = figure.amount, self._is_late(last, figure)
            if figure.role in APART or figure.is_firm:
                return False
            if is_late and is_one_persons(figure):
                return True
            is_near = is_about(figure, so_far) and not agrees(amount, so_far - earlier)
            if is_late and is_valued and so_far > earlier > 0 and is_near:
                return True
            if not is_summing_up(figure):  # Whatever its words, it is as large as all the rest.
                is_beyond = amount.value >= so_far > earlier > 0 and figure.role != "other"
                return is_late and is_beyond and is_valued and not self._names_something(figure)
            is_the_rows_own = agrees(amount, so_far - earlier) or (
                APPRAISED.search(figure.sentence) and not is_valued
            )
            # Unless each row ends with its own total, 以上 reaches back over them all.
            is_of_all = figure.sentence.startswith(("以上", "综上")) and not any(
                map(is_summing_up, before)
            )
            return (
                (is_late and is_of_all and not is_the_rows_own)
                or (is_late and none_valued and figure.role == "item_value")
                or (is_late and amount.value >= earlier > 0 and not is_the_rows_own)
                or (so_far > earlier > 0 and agrees(amount, so_far))
            )

        for figure in own[-1]:
            if closes(figure):
                self._totals.append(figure)
            elif figure.role in ("returned", "compensation") and _AFTER_ALL.search(figure.sentence):
                self.apart.append(figure)
            else:
                kept.append(figure)
                so_far += figure.amount.value if figure.role in TAKEN else 0
                is_valued |= figure.role == "item_value"
        return kept

    def _names_something(self, figure: Figure) -> bool:
        start = figure.amount.span[0]
        named = self.table.facts.entities.within((start - len(figure.sentence), start))
        is_named = any(entity.label in ("stolen_item", "victim") for entity in named)
        return is_named or bool(ONCE_MORE.search(figure.sentence) or _CARD.search(figure.sentence))

    def _is_late(self, row: Offence, figure: Figure) -> bool:
        """Whether it stands in a sentence after the one that opens the row."""
        start = figure.amount.span[0]
        return start - row.span[0] > 200 or "。" in self.table.facts.text((row.span[0], start))

    def _with_late_values(
        self, rows: Sequence[Offence], own: list[list[Figure]], told: list[Figure]
    ) -> list[Figure]:
        """An appraisal after all the crimes gives each value to the row that has those goods."""
        last = len(rows) - 1
        unvalued = [n for n, fs in enumerate(own) if all(f.role != "item_value" for f in fs)]
        unvalued = [n for n in unvalued if rows[n].words["stolen_item"] or not own[n]]
        if not unvalued or len(rows) > _MOST_ROWS_MATCHED:
            return told
        late = [f for f in own[last] if f.role == "item_value" and self._is_late(rows[last], f)]
        late = [figure for figure in late if not _THE_SAME_GOODS.search(figure.clause)]
        loose = self._loose_values(rows, own, told, is_any_valued=len(unvalued) < len(rows))
        moved: set[Figure] = set()
        if late and last:
            _forget_goods_from(
                rows[last], late[0].amount.span[0] - len(late[0].sentence), rows[:last]
            )
        if len(late) == len(unvalued) + 1 == len(rows) and "分别" in late[0].clause:
            for figures, figure in zip(own, late[:-1], strict=False):
                figures.append(figure)
            own[last] = [figure for figure in own[last] if figure not in late[:-1]]
            return told
        for figure, is_in_last in (*((f, True) for f in late), *((f, False) for f in loose)):
            is_of_loot = rows[last].outcome == "attempted" and "被盗" in figure.clause
            homes = {*unvalued, last} if is_in_last else {*unvalued}
            homes = homes - {last} or homes if is_of_loot and len(unvalued) == last == 1 else homes
            scores = sorted(((_likeness(figure, rows[n]), n) for n in homes), reverse=True)
            (best, home), second = scores[0], scores[1][0] if len(scores) > 1 else -1
            if second > 0 and TOTALLING.search(figure.clause) and len(unvalued) >= last:
                self._totals.append(figure)
                moved.add(figure)
            elif (
                best > second
                and (best or not last or is_of_loot)
                and not (is_in_last and home == last)
            ):
                own[home].append(figure)
                moved.add(figure)
            elif is_in_last and best == second and len(late) > 1 and len(unvalued) >= last:
                rows[last].doubt("whose", "whose_value", figure.amount.span)
        gone = moved.intersection(late)
        own[last] = [figure for figure in own[last] if figure not in gone]
        return [figure for figure in told if figure not in moved]

    def _loose_values(
        self,
        rows: Sequence[Offence],
        own: list[list[Figure]],
        told: list[Figure],
        is_any_valued: bool,
    ) -> list[Figure]:
        """Those outside the rows that say something new. The evidence is a last resort."""
        after = [figure for figure in told if figure.amount.span[0] > rows[0].span[0]]
        if not is_any_valued and all(f.role != "item_value" for f in (*after, *self._totals)):
            after += self._outside("evidence")
        known = sums_within(figure.amount for figures in own for figure in figures)
        values = (f for f in after if f.role == "item_value" and f.amount.value not in known)
        firsts: dict[Decimal, Figure] = {}  # The prosecutor's conclusion may repeat one.
        appraised = (f for f in values if APPRAISED.search(f.sentence) or not is_summing_up(f))
        return [f for f in appraised if f.follows(firsts.setdefault(f.amount.value, f))]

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
        if (
            found.is_by_payments
            and found.counted
            and (self.table.crime == "theft" or len(found.counted) > 1)
        ):
            row.doubt("stolen_money", "only_paid", found.counted[0].amount.span)

    def _is_unsure(self, figure: Figure) -> bool:
        """The model knows only thefts, and is to be trusted in the sentence that tells one."""
        is_theft = self.table.crime == "theft" and figure.role == "stolen_money"
        is_told = is_theft and (figure.has_verb or _IN_THE_LOOT.search(figure.sentence))
        is_claimed = figure.role == "item_value" and _THE_VICTIMS_WORD.search(figure.sentence)
        is_guessed = (figure.is_guessed and not is_told) or (is_claimed and not figure.is_firm)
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
        loose = (
            f for f in told if f.role in TAKEN and not is_argued(f) and f.amount.currency is None
        )
        self.strays = [
            f.amount for f in loose if f.amount.value not in known and self.table.is_alone
        ]
        if self.table.is_alone:
            apart = [*self.apart, *(f for f in told if f.role in APART), *self._given_back()]
            self.apart = list(self._further(once(apart)))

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


def _forget_goods_from(row: Offence, offset: int, earlier: Sequence[Offence]) -> None:
    """An appraisal at the end names the goods and the victims of earlier rows again."""
    for column in ("stolen_item", "victim"):
        told = [words for words in row.words[column] if words.span[0] < offset]
        is_retold = any(each.words[column] for each in earlier)
        row.words[column] = told if told and is_retold else row.words[column]


def _likeness(figure: Figure, row: Offence) -> int:
    """How many pairs of characters its clause shares with the row's goods and victims."""
    named = " ".join(w.text.lower() for c in ("stolen_item", "victim") for w in row.words[c])
    said = _STOCK_WORDS.sub(" ", figure.clause.rpartition("元")[2])
    return len({pair for pair in pairwise(said) if " " not in pair} & {*pairwise(named)})
