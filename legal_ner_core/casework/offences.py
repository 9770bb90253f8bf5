"""One row for each theft, filled from the entities within its passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from legal_ner_core.casework.amounts import Amount, Sum, in_yuan
from legal_ner_core.casework.dates import When
from legal_ner_core.casework.episodes import Episode
from legal_ner_core.document import Entity
from legal_ner_core.text.names import SURNAME
from legal_ner_core.text.reading import Reading, Span

Outcome = Literal["completed", "attempted", "excluded"]

WORD_COLUMNS = ("place", "suspect", "victim", "stolen_item", "tool")
SUM_COLUMNS = ("item_value", "stolen_money", "proceeds")

_NOT_TAKEN = re.compile(
    "罚金|罚款|赔|修[复理]|损[失坏毁]|面值|分得|每.|单价"
    "|(?:退[还缴出回赃]|[发返归]还|追[回缴]|扣押|缴获|查获)(?!.*价值)"
)
_CLOSED_BRACKETS = re.compile("（[^（）]*元）")  # What they say is of their own amount.
_DRAWN = re.compile("取[现款]|刷卡|消费|透支")
_GIVEN_BACK = re.compile("[^，]{0,12}?(?:[发返退归]还|追回|退赔)|面[值额]")
_SOLD_BEFORE = re.compile(
    "(?:[销卖售当][赃得出给]?后?|[得获]款|获利|赃款|抵押)[^价]{0,6}$|以$|以人民币$"
)
_TOTAL_OF_GOODS = re.compile(
    "[^销卖售]*(?:[财款赃]物|物品)(?:价值)?(?:[共合总]计|总价值)(?:价值)?为?(?:人民币)?$"
)
_VALUED = re.compile("价值|价格为?|估价|作价|鉴定价|计价|值")
TOTALLING = re.compile("[共合总累]计|总[价金数额]|共(?![同谋])|^以上|综上")
_ALTOGETHER = re.compile("(?:以上|上述)?(?:[财款]物)?(?:价值)?(?:[共合总]计|总价值|共价值)")
_REFERRING_BACK = re.compile("。|(?:该|上述)[^，、]{0,8}$")
_OWNER = re.compile(f"(?:被害人|失主)?(?P<name>(?:{SURNAME})[^的]{{1,3}}?)(?:的|所有|家)")


@dataclass(frozen=True)
class Words:
    span: Span
    inferred: bool = False


@dataclass
class Offence:
    span: Span
    when: When | None
    outcome: Outcome
    failure: Span | None
    times: int
    words: dict[str, list[Words]] = field(default_factory=dict)  # By WORD_COLUMNS.
    sums: dict[str, list[Amount]] = field(default_factory=dict)  # By SUM_COLUMNS.
    included: list[Amount] = field(default_factory=list)  # In a later sum, so not added again.
    unplaced: list[Amount] = field(default_factory=list)  # Nothing shows what these are.

    @property
    def taken(self) -> list[Amount]:
        both = (*self.sums["item_value"], *self.sums["stolen_money"])
        return [amount for amount in both if amount not in self.included]

    @property
    def worth(self) -> Sum:
        return in_yuan(self.taken)


def offences_of(
    reading: Reading,
    episodes: Sequence[Episode],
    entities: Sequence[Entity],
    amounts: Sequence[Amount],
    outcomes: Mapping[int, Outcome],
) -> list[Offence]:
    """`entities` are in reading order. `outcomes` are a person's, by the start of a passage."""
    rows: list[Offence] = []
    for episode in episodes:
        start, end = episode.span
        first, last = (bisect_left(entities, at, key=lambda e: e.start) for at in episode.span)
        own = entities[first:last]
        told: Outcome = "attempted" if episode.failure else "completed"
        outcome = outcomes.get(start, told)
        row = Offence(episode.span, _when(episode, own), outcome, episode.failure, episode.times)
        row.words = {label: _words(reading, own, label) for label in WORD_COLUMNS}
        row.words["victim"] = _distinct(reading, [*row.words["victim"], *_owners(reading, own)])
        if rows and not row.words["suspect"]:
            row.words["suspect"] = [Words(w.span, True) for w in rows[-1].words["suspect"]]
        row.sums = {label: [] for label in SUM_COLUMNS}
        first, last = (bisect_left(amounts, at, key=lambda a: a.span[0]) for at in (start, end))
        for amount in amounts[first:last]:
            _place(reading, amount, own, row)
        rows.append(row)
    return rows


def _when(episode: Episode, entities: Sequence[Entity]) -> When | None:
    times = [entity for entity in entities if entity.label == "time"]
    labelled = (when for when in episode.dates if any(_overlaps(e, when.span) for e in times))
    return next(labelled, next(iter(episode.dates), None))


def _words(reading: Reading, entities: Sequence[Entity], label: str) -> list[Words]:
    return _distinct(reading, [Words((e.start, e.end)) for e in entities if e.label == label])


def _distinct(reading: Reading, words: Sequence[Words]) -> list[Words]:
    """Without repeats, and without 手机 after 黑色手机一部."""
    kept: dict[str, Words] = {}
    for each in words:
        text = reading.part(*each.span)
        is_name = len(text) <= 4 and "某" in text  # 贺某 and 贺某甲 are two people.
        if text not in kept and (is_name or not any(text in earlier for earlier in kept)):
            kept[text] = each
    return list(kept.values())


def _owners(reading: Reading, entities: Sequence[Entity]) -> Iterator[Words]:
    """A flat tagger leaves the victim inside 贺岚的手机."""
    for item in (entity for entity in entities if entity.label in ("stolen_item", "stolen_money")):
        owner = next(reading.find(_OWNER, (item.start, item.end)), None)
        if owner and reading.span(owner)[0] == item.start and not owner["name"].endswith("色"):
            yield Words(reading.span(owner, "name"), inferred=True)


def _place(reading: Reading, amount: Amount, entities: Sequence[Entity], row: Offence) -> None:
    """Put the amount in its column. A person's label is final; the wording checks a model's."""
    covering = [entity for entity in entities if _overlaps(entity, amount.span)]
    entity = next((e for e in covering if e.label in SUM_COLUMNS), None)
    before = _CLOSED_BRACKETS.sub("", reading.before(amount.span[0]))
    after = reading.after(amount.span[1])
    if entity and entity.score is None:
        label = entity.label
    elif _NOT_TAKEN.search(before) or (_GIVEN_BACK.match(after) and not _VALUED.search(before)):
        return
    elif _DRAWN.search(before):
        label = "stolen_money"
    elif _SOLD_BEFORE.search(before):
        label = "proceeds"
    elif entity and entity.label == "proceeds" and _TOTAL_OF_GOODS.match(before):
        label = "item_value"
    elif entity:
        label = entity.label
    elif any(e.label == "stolen_item" for e in covering):
        label = "item_value" if _VALUED.search(before) else "stolen_money"
    else:
        row.unplaced.append(amount)
        return
    earlier = row.sums[label] if label == "proceeds" else row.taken
    if not _repeats(reading, amount, earlier):
        row.included += _included(reading, amount, earlier) if label == "item_value" else []
        row.sums[label].append(amount)


def _included(reading: Reading, amount: Amount, earlier: Sequence[Amount]) -> list[Amount]:
    """In 现金200元、手机1部，共计价值900元 the cash is part of the 900."""
    if not _ALTOGETHER.match(reading.before(amount.span[0])):
        return []
    between = {each: reading.part(each.span[1], amount.span[0]) for each in earlier}
    parts = [each for each in earlier if not re.search("。|鉴定|认定|评估", between[each])]
    return parts if in_yuan(parts).value < amount.value else []


def _repeats(reading: Reading, amount: Amount, earlier: Sequence[Amount]) -> bool:
    """Whether it adds up the amounts just before it, or says one of them again."""
    if TOTALLING.search(reading.before(amount.span[0])):
        latest_first = sorted(earlier, key=lambda each: each.span, reverse=True)
        if amount.value in list(accumulate(in_yuan([each]).value for each in latest_first))[1:]:
            return True
    return any(
        (each.value, each.currency) == (amount.value, amount.currency)
        and _REFERRING_BACK.search(reading.part(each.span[1], amount.span[0]))
        for each in earlier
    )


def _overlaps(entity: Entity, span: Span) -> bool:
    return entity.start < span[1] and span[0] < entity.end
