"""A table whose rows add up to a sum of money: the totals, and the document's own as a check."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.episodes import OPENING
from legal_ner_core.charges.family import Table, Total
from legal_ner_core.charges.ledger import Ledger
from legal_ner_core.charges.money import APART, TAKEN, Figure
from legal_ner_core.charges.phrasing import TOTALLING, is_of_goods_alone
from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.stated import Stated
from legal_ner_core.charges.sums import agrees
from legal_ner_core.judgment.model import Doubt
from legal_ner_core.judgment.values.amounts import Amount, Sum, in_yuan
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span, overlap

_ROUNDED = Pattern("取[值整]", finds=["取整"])  # The appraiser's last word, after the exact sum.


def worth_of(row: Offence) -> Sum:
    return in_yuan(row.counted(*TAKEN))


@dataclass
class Takings(Table):
    statements: list[Stated] = field(default_factory=list)
    apart: list[Figure] = field(default_factory=list)  # Returned or paid, for no row in particular.
    strays: list[Amount] = field(default_factory=list)  # Taken, it seems, but in no row.

    @property
    @abstractmethod
    def cast(self) -> Cast: ...

    @abstractmethod
    def is_about_it(self, sentence: str) -> bool:
        """Whether words outside the rows concern this table, and not another crime's."""

    def add_up(self, rows: Sequence[Offence]) -> None:
        """Fill the sums of these rows, and note those that stand outside them."""
        ledger = Ledger(self, self.cast, self.is_about_it, self.section)
        ledger.fill(rows)
        self.statements, self.apart, self.strays = ledger.statements, ledger.apart, ledger.strays

    def state(self, totals: Iterable[Amount]) -> None:
        self.statements += (Stated(Figure(each, "item_value", "", ""), ()) for each in totals)

    @cached_property
    def total(self) -> Sum:
        """Of the completed crimes, in yuan."""
        return self._with_joint_value(self.completed) if self.joint else _sum_of(self.completed)

    @property
    def is_valued(self) -> bool:
        return bool(
            self.joint or not self.completed or any(r.counted(*TAKEN) for r in self.completed)
        )

    @cached_property
    def joint(self) -> Figure | None:
        """A total that is the only valuation of the goods."""
        rows, cash = self.completed, _sum_of(self.completed).value
        if any(row.sums["item_value"] or "item_value" in row.corrected for row in rows):
            return None
        if not rows or (cash and not any(row.words["stolen_item"] for row in rows)):
            return None
        figures = [each.figure for each in self._of_the_document]
        wholes = [f for f in figures if not is_of_goods_alone(f) and f.amount.value > cash]
        of_goods = [f for f in figures if is_of_goods_alone(f) and f.amount.value != cash]
        return max(of_goods or wholes, key=lambda f: f.amount.value, default=None)

    @property
    def unvalued(self) -> list[Offence]:
        """Completed crimes whose goods the text gives no value, and so the total leaves out."""
        with_goods = (row for row in self.completed if row.words["stolen_item"])
        return [] if self.joint else [row for row in with_goods if not row.sums["item_value"]]

    @cached_property
    def stated(self) -> Amount | None:
        """The document's own total: one that agrees with ours, or else the largest."""
        amounts = [each.amount for each in self._of_the_document]
        if len(self.statements) == 1 and agrees(self.statements[0].amount, self.total.value):
            amounts = [self.statements[0].amount]  # Whoever it is said of.
        return max(amounts, key=lambda a: (agrees(a, self.total.value), a.value), default=None)

    def by_suspect(self) -> dict[str, Sum]:
        """Each answers for the whole of a joint crime."""
        return {
            name: self._with_joint_value(rows) if self._has_all_goods(rows) else _sum_of(rows)
            for name, every in self._rows_by_suspect.items()
            if (rows := [row for row in every if row.outcome == "completed"])
        }

    def set_apart(self, column: str) -> list[Amount]:
        rows = (row for row in self.rows if row.outcome != "excluded")
        own = [amount for row in rows for amount in row.sums[column]]
        return own + [figure.amount for figure in self.apart if figure.role == column]

    def totals(self) -> list[Total]:
        notes = ["valued_jointly"] * bool(self.joint) + ["unvalued_thefts"] * bool(self.unvalued)
        total = self.total if self.is_valued else None
        stated = self.stated
        attempted = [row for row in self.rows if row.outcome == "attempted"]
        apart = {column: self.set_apart(column) for column in APART}
        apart["attempted"] = [amount for row in attempted for amount in row.counted(*TAKEN)]
        return [
            Total("title_total", total, {"count": str(len(self.unvalued))}, notes if total else ()),
            *([Total("title_stated_total", in_yuan([stated]), span=stated.span)] if stated else []),
            *(
                Total("total_of", each if each.value else None, {"name": name})
                for name, each in self.by_suspect().items()
            ),
            *(Total(f"total_{name}", in_yuan(each)) for name, each in apart.items() if each),
        ]

    def doubts(self) -> Iterator[Doubt]:
        yield from super().doubts()
        if self.stated and not self._explains(self.stated, self.rows, self.total):
            yield Doubt.of("differs", self.stated.span)
        for each in self._of_the_document if self.is_confirmed else ():
            if _ROUNDED.search(each.figure.clause) and not agrees(each.amount, self.total.value):
                yield Doubt.of("differs", each.amount.span)
        yield from self._doubts_of_the_joint_value()
        yield from self._doubts_of_shares()
        yield from self._doubts_of_the_convicted()
        yield from () if self.is_confirmed else self._retold()
        known = {amount.value for row in self.rows for c in row.sums.values() for amount in c}
        for amount in self.strays if not self.is_confirmed else ():
            if amount.value not in known:
                yield Doubt.of("outside_every_row", amount.span)
        known |= {worth_of(row).value for row in self.rows} | {
            s.amount.value for s in self.statements
        }
        for entity in (e for e in self.facts.entities.every if e.confirmed and e.label in TAKEN):
            values = {amount.value for amount in self.facts.amounts.within(entity.span)}
            if self.is_alone and values.isdisjoint(known) and not self._is_in_a_row(entity.span):
                yield Doubt.of("outside_the_rows", entity.span)
        for row in self.completed:
            mismatched = (a for a in row.counted(*TAKEN) if a.restated_as not in (None, a.value))
            yield from (Doubt.of("mismatch", amount.span) for amount in mismatched)
            if self.is_confirmed or self.joint:
                continue
            if not row.counted(*TAKEN) and not row.words["stolen_item"] and not row.corrected:
                yield Doubt.of("empty", row.span)

    def _doubts_of_the_joint_value(self) -> Iterator[Doubt]:
        """A second valuation in the same sentence may be of other goods."""
        for each in self._of_the_document if (joint := self.joint) else ():
            is_beside = joint and (each.figure.follows(joint) or joint.follows(each.figure))
            is_known = joint and each.amount.value in (joint.amount.value, self.total.value)
            if is_beside and not is_known and TOTALLING.search(each.figure.clause):
                yield Doubt.of("whose_value", each.amount.span)

    def _retold(self) -> Iterator[Doubt]:
        """A confession may tell a crime again, with the same sum and the same day or victim."""
        seen = set[tuple[str, Decimal]]()
        for row in self.completed:
            day, sums = str(row.when or ""), row.counted(*TAKEN)
            is_listed = OPENING.match(self.facts.text(row.parts[0])) or row.corrected
            is_alike = all((day, amount.value) in seen for amount in sums)
            is_alike |= not row.words["place"] and _losses(row) <= seen
            if sums and not is_listed and (is_alike or self._is_all_the_rest(row)):
                yield Doubt.of("twice", sums[0].span)
            seen |= {(each, amount.value) for amount in sums for each in (day, "")} | _losses(row)

    def _is_all_the_rest(self, row: Offence) -> bool:
        """A summing-up that was taken for a crime is about as large as the others together."""
        own = worth_of(row).value
        is_at_an_end = row is self.rows[0] or row is self.rows[-1]
        return is_at_an_end and len(self.rows) > 2 and abs(self.total.value - 2 * own) * 200 < own

    def _doubts_of_the_convicted(self) -> Iterator[Doubt]:
        for name in self.cast.convicted if self.rows else ():
            if name.text not in self._rows_by_suspect:
                yield Doubt.of("in_no_row", name.span, name=name.text)

    def _is_in_a_row(self, span: Span) -> bool:
        return any(overlap(span, part) for row in self.rows for part in row.parts)

    def is_open(self, row: Offence, column: str) -> bool:
        if column in TAKEN:
            is_settled = self.is_confirmed or (self.joint and _has_only_goods(row))
            return row.outcome == "completed" and not is_settled and row.corrected.isdisjoint(TAKEN)
        if column == "outcome" and self.is_confirmed:
            return False
        return super().is_open(row, column)

    @cached_property
    def is_confirmed(self) -> bool:
        """Whether the rows add up to what the document says."""
        return bool(self.stated and not self.joint and agrees(self.stated, self.total.value))

    @cached_property
    def _rows_by_suspect(self) -> dict[str, list[Offence]]:
        rows = defaultdict[str, list[Offence]](list)
        for row in (row for row in self.rows if row.outcome != "excluded"):
            for suspect in row.words["suspect"]:
                rows[suspect.text].append(row)
        return rows

    @cached_property
    def _of_the_document(self) -> list[Stated]:
        return [each for each in self.statements if not self._is_a_share(each)]

    def _is_a_share(self, stated: Stated) -> bool:
        """It is said of one of several defendants, or of those in only some of the rows."""
        own = {id(row) for name in stated.names for row in self._rows_by_suspect.get(name, ())}
        is_of_all = len(own) == sum(row.outcome != "excluded" for row in self.rows)
        has_others = any(s.names and not {*s.names} & {*stated.names} for s in self.statements[:50])
        return bool(stated.names) and (has_others or (bool(own) and not is_of_all))

    def _doubts_of_shares(self) -> Iterator[Doubt]:
        shares, by_name = self.by_suspect(), defaultdict[str, list[Amount]](list)
        for stated in filter(self._is_a_share, self.statements):
            every = [self._rows_by_suspect.get(name, []) for name in stated.names]
            together = [row for row in every[0] if all(row in rows for rows in every[1:])]
            if len(every) == 1 or not any(
                self._explains(stated.amount, rows) for rows in (together, self.rows)
            ):
                for name in stated.names:
                    by_name[name].append(stated.amount)
        for name, amounts in by_name.items():
            rows, share = self._rows_by_suspect.get(name, []), shares.get(name, Sum())
            parts = in_yuan(amounts).value  # What he took alone, and what with others.
            if parts != share.value and not any(self._explains(a, rows, share) for a in amounts):
                yield Doubt.of("share_differs", amounts[0].span, name=name, total=share)
        for name, rows in self._rows_by_suspect.items() if self.joint else ():
            is_tried = name in {defendant.text for defendant in self.cast.defendants}
            if is_tried and not self._has_all_goods(rows) and self.joint:
                yield Doubt.of("share_unvalued", self.joint.amount.span, name=name)

    def _explains(self, stated: Amount, rows: Sequence[Offence], total: Sum | None = None) -> bool:
        """A total may count the attempts too, or be the appraiser's, which leaves out cash."""
        completed = [row for row in rows if row.outcome == "completed"]
        goods = in_yuan(a for row in completed for a in row.counted("item_value"))
        is_of_goods = any(
            s.amount == stated and is_of_goods_alone(s.figure) for s in self.statements[:50]
        )
        readings = [
            total or _sum_of(completed),
            _sum_of(
                row for row in rows if row.outcome != "excluded" and "outcome" not in row.doubts
            ),
            *[goods] * is_of_goods,
        ]
        is_joint = self.joint and self.joint.amount == stated
        return bool(is_joint) or any(agrees(stated, each.value) for each in readings)

    def _has_all_goods(self, rows: Sequence[Offence]) -> bool:
        own = set(map(id, rows))
        needed = (
            row for row in self.completed if row.words["stolen_item"] or not row.counted(*TAKEN)
        )
        return bool(self.joint) and all(id(row) in own for row in needed)

    def _with_joint_value(self, rows: Sequence[Offence]) -> Sum:
        assert self.joint
        value = in_yuan([self.joint.amount])
        return value + _sum_of(rows) if is_of_goods_alone(self.joint) else value


def _has_only_goods(row: Offence) -> bool:
    return bool(row.words["stolen_item"]) and not row.counted(*TAKEN)


def _losses(row: Offence) -> set[tuple[str, Decimal]]:
    victims = [words.text for words in row.words["victim"]] or [""]
    return {(victim, amount.value) for victim in victims for amount in row.counted(*TAKEN)}


def _sum_of(rows: Iterable[Offence]) -> Sum:
    return in_yuan(amount for row in rows for amount in row.counted(*TAKEN))
