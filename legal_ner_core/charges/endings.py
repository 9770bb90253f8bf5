"""What follows the last crime may be about them all: their total, or an appraisal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.money import APART, TAKEN, Figure
from legal_ner_core.charges.phrasing import (
    APPRAISED,
    ONCE_MORE,
    TOTALLING,
    is_about,
    is_claimed,
    is_summing_up,
    names_nothing,
)
from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.stated import is_one_persons
from legal_ner_core.charges.sums import agrees, sums_within, tally, worth
from legal_ner_core.text.pattern import Pattern

_AFTER_ALL = Pattern("案发|到案|归案|审理|另查|侦查|[家亲]属", finds=["案发"])
_THE_SAME_GOODS = Pattern("该|此", finds=["该"])
_NEXT_IN_A_LIST = Pattern("元[、和及]$", finds={"7130元和": "元和"})
_SEVERAL = Pattern(r"(?<![第分])[两二三四五六七八九十\d][次起笔]|前后|先后", finds=["两次"])
_CARD = Pattern("卡|账户", finds=["卡"])
_STOCK_WORDS = Pattern("被害人|价值|被盗|[一1][部辆台个]", finds=["被盗"])
_MOST_ROWS_MATCHED = 100  # Beyond it, matching each value to a row would take quadratic time.


@dataclass
class Ending:
    """`own` has the figures of each row. What belongs to no row is kept in `totals` or `apart`."""

    facts: Facts
    evidence: Callable[[], list[Figure]]
    totals: list[Figure] = field(default_factory=list)
    apart: list[Figure] = field(default_factory=list)

    def without_closing(self, rows: Sequence[Offence], own: list[list[Figure]]) -> list[Figure]:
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
            is_unnamed = names_nothing(figure) or (
                is_late and (figure.is_guessed or not self._names_something(figure))
            )
            is_their_sum = is_unnamed and amount.value == so_far > earlier > 0
            if (is_late and is_one_persons(figure)) or is_their_sum:
                return True
            is_near = is_about(figure, so_far) and not agrees(amount, so_far - earlier)
            is_of_several = is_valued or _SEVERAL.search(figure.sentence)
            if is_late and is_of_several and so_far > earlier > 0 and is_near:
                return True
            if not is_summing_up(figure):  # Whatever its words, it is as large as all the rest.
                is_beyond = amount.value >= so_far > earlier > 0 and figure.role != "other"
                return bool(is_late and is_beyond and is_of_several) and not self._names_something(
                    figure
                )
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
            if so_far > earlier == figure.amount.value and _SEVERAL.search(figure.clause):
                continue  # The sum of the rows above.
            is_listed_on = self.totals and _NEXT_IN_A_LIST.search(figure.clause)
            if closes(figure) or (is_listed_on and figure.follows(self.totals[-1])):
                self.totals.append(figure)
            elif figure.role in ("returned", "compensation") and _AFTER_ALL.search(figure.sentence):
                self.apart.append(figure)
            else:
                kept.append(figure)
                so_far += figure.amount.value if figure.role in TAKEN else 0
                is_valued |= figure.role == "item_value" and not is_claimed(figure)
        return kept

    def _names_something(self, figure: Figure) -> bool:
        start = figure.amount.span[0]
        named = self.facts.entities.within((start - len(figure.sentence), start))
        is_named = any(entity.label in ("stolen_item", "victim") for entity in named)
        return is_named or bool(ONCE_MORE.search(figure.sentence) or _CARD.search(figure.sentence))

    def _is_late(self, row: Offence, figure: Figure) -> bool:
        """Whether it stands in a sentence after the one that opens the row."""
        start = figure.amount.span[0]
        return start - row.span[0] > 200 or "。" in self.facts.text((row.span[0], start))

    def with_late_values(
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
                self.totals.append(figure)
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
        if not is_any_valued and all(f.role != "item_value" for f in (*after, *self.totals)):
            after += self.evidence()
        known = sums_within(figure.amount for figures in own for figure in figures)
        values = (f for f in after if f.role == "item_value" and f.amount.value not in known)
        firsts: dict[Decimal, Figure] = {}  # The prosecutor's conclusion may repeat one.
        appraised = (f for f in values if APPRAISED.search(f.sentence) or not is_summing_up(f))
        return [f for f in appraised if f.follows(firsts.setdefault(f.amount.value, f))]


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
