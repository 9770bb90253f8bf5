"""Read who is sentenced to what, in a verdict or in an account of one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from legal_ner_core.judgment.model import Count, Number, Value, Words, words_of
from legal_ner_core.judgment.sections import RECALLING
from legal_ner_core.judgment.titles import Part, titles_of
from legal_ner_core.judgment.values.amounts import NUMBER
from legal_ner_core.judgment.values.charges import CHARGES, each_charge
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.judgment.values.terms import ANY_PENALTY, LENGTH, months_in, penalty_in
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_TITLE = f"(?:原审|一审)?(?:{titles_of(Part.DEFENDANT)}|上诉人|上诉单位)(?:（[^（）]{{2,20}}）)?"
SENTENCED = Pattern(
    f"(?:{_TITLE}|(?<=[、：。]))(?P<it>(?:(?!被告|上诉|原审|维持|撤销|[即对以与犯])(?:{HAN}|[·×x*\\d]))"
    "{2,30}?)(?<![前原所另又再侵还])(?=犯(?!罪)[^，。]{2,30}罪|无罪)",
    finds={"一、被告人邵清犯盗窃罪": "邵清"},
)
PROBATION = Pattern(
    f"(?:宣告)?缓[刑期](?:考验期限?)?为?(?P<it>{LENGTH})",
    finds={"判处拘役四个月，缓刑八个月": "八个月"},
    ignores=["撤销缓刑"],
)
FINE = Pattern(
    f"罚金刑?(?:人民币|[共合]?计|[各为：])*(?P<it>{NUMBER})(?:[元圆]|(?<=[万千]))",
    finds={"并处罚金人民币0.5万元": "0.5万"},
    ignores=["罚金已缴纳"],
)
_ASIDE = Pattern(
    "（(?:[^（）]|（[^（）]*）){0,300}）|（(?:刑期|缓刑|罚金)[^。]*", finds=["（已缴纳）"]
)
_ORDER = Pattern(
    r"(?:^|(?<=[。；：\n、）]))(?:[一二三四五六七八九十]{1,3}[、.，]|\d{1,2}[、.](?!\d))(?!项|[一二三四五六七八九十]{1,3}[项、])",
    finds={"；二、上诉人": "二、"},
    ignores=["第一、二项"],
)
_REVOKING = Pattern(
    "撤销(?:[^，。；]{0,60}?(?:缓刑|假释)|[^。；]{0,120}?(?:的|宣告)缓刑(?:判决|执行|宣告)?(?:部分|[。；]))",
    finds=["撤销原判宣告的缓刑"],
    ignores=["撤销原判，即判处拘役四个月，缓刑八个月"],
)
_SIGNS = {
    "order": _ORDER,
    "stop": Pattern("。|(?<=[决分项定])；", finds=["。"]),
    "quashed": Pattern(f"(?!{_REVOKING})撤销|不予?核准", finds=["撤销"], ignores=["撤销缓刑"]),
    "standing": Pattern("维持|改判|核准", finds=["改判"]),
    "combined": Pattern(
        "(?:决定|合并|并罚[，后]?|实际|应当?)(?:合并|对其)?执行|数罪并罚，?(?:判处|决定)",
        finds=["决定执行"],
    ),
    "earlier": Pattern(
        f"{_REVOKING}|[与连加合][同上并]?[^，。；]{{0,12}}?(?:[前原][罪判犯因]|未执行|余刑|判决)"
        "|[前原]罪|原犯|原因犯|前犯|总和刑期|合并刑期|原判(?=刑|有期|拘役)",
        finds={"与前罪判处的": "与前罪", "总和刑期": "总和刑期"},
    ),
    "charges": CHARGES,
    "penalty": ANY_PENALTY,
    "probation": PROBATION,
    "fine": FINE,
}
_ORDERED = Pattern(
    f"(?:判|[单并]处|执行|并罚|罪，)[^。]{{0,40}}?(?:{ANY_PENALTY}|{FINE})|{PROBATION}|^.{{0,30}}人.{{2,4}}无罪$|撤销|维持",
    finds=["判处拘役四个月"],
)
_GOING_ON = Pattern("、?(?:数罪|[二两三]罪|决定|并处|合并|总和|与[前原]|撤销)", finds=["数罪"])
_DECIDED = Pattern(
    ".*(?:(?:判决|认定|判处|裁定)(?:如下)?：|规定，)",
    finds={"不予采纳，判决：被告人": "不予采纳，判决："},
)
_ARGUING = Pattern(
    "上诉(?![人单])|辩[护称解]|意见|提出|请|抗诉|申诉(?!人)|指控(?!.*(?:判决|作出))", finds=["上诉"]
)
_BETWEEN_NAMES = Pattern(f"[、和及与，]?(?:{_TITLE})?", finds=["、被告人"])
_LONGER_MASK = Pattern(r"(?<=某)[某甲乙丙丁戊己庚\d]", finds={"邵某甲": "甲"})


@dataclass
class Sentence:
    """What one passage gives one person."""

    named: Words | None
    charges: list[Words] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    combined: Count | None = None
    has_earlier: bool = False  # An earlier crime's sentence is combined too.


def sentences_in(
    passage: Passage, names: Sequence[str], recalled: bool = False
) -> dict[str, Sentence]:
    """By normalised name, or by "" where the passage names nobody. What it quashes is left out.

    A passage that is `recalled` may also tell of earlier convictions and of proposals.
    """
    reader = _Reader(names)
    for sign, words in _signs(passage, names, recalled):
        reader.take(sign, words)
    return reader.sentences


def _signs(passage: Passage, names: Sequence[str], recalled: bool) -> Iterator[tuple[str, Passage]]:
    found = [
        (sign, passage.at(m)) for sign, each in _SIGNS.items() for m in each.finditer(passage.text)
    ]
    found = [(s, w.first(CHARGES) or w) if s == "charges" else (s, w) for s, w in found]
    for name in names:
        matches = re.finditer(re.escape(name), passage.text)
        whole = (m for m in matches if not _LONGER_MASK.match(passage.text, m.end()))
        found += [("name", passage.at(match)) for match in whole]
    skipped = list(passage.every(_ASIDE))
    if recalled:
        skipped += _only_recalling(passage)
    unread = {at for each in skipped for at in range(each.start, each.end)}
    read = 0
    for sign, words in sorted(found, key=lambda each: (each[1].start, -each[1].end)):
        if words.start >= read and words.start not in unread:
            yield sign, words
            # A name or a charge may stand within these.
            read = words.start + 1 if sign == "earlier" else words.end


def _only_recalling(account: Passage) -> list[Passage]:
    """The sentences of an account that are anything but a court's orders.

    An order names a charge, or goes on from one that did. Failing those, any term passed is one.
    """
    sentences, orders, passed = account.sentences(), set[int](), set[int]()
    for number, sentence in enumerate(sentences):
        ordered = _ORDERED.search(sentence.text)
        before = sentence.text[: ordered.end() if ordered else None]
        own = before[decided.end() :] if (decided := _DECIDED.match(before)) else before
        goes_on = not orders.isdisjoint((number - 1, number - 2)) and _GOING_ON.match(own)
        if goes_on or (ordered and not RECALLING.search(own) and not _ARGUING.search(own)):
            passed.add(number)
            orders.update(
                [number] if goes_on or CHARGES.search(own) or number - 1 in orders else []
            )
    return [each for number, each in enumerate(sentences) if number not in (orders or passed)]


class _Reader:
    """Follows a passage sign by sign, as a person does: who, for what, and then how long."""

    def __init__(self, names: Sequence[str]) -> None:
        self.sentences: dict[str, Sentence] = {}
        self._named: list[Passage] = []
        self._only = names[0] if len(names) == 1 else ""
        self._charges: list[Words] = []
        self._last: tuple[str, Passage] | None = None
        self._is_quashed = self._is_earlier = self._is_combined = self._is_open = False

    def take(self, sign: str, words: Passage) -> None:
        if sign in ("order", "standing", "quashed"):
            self._is_quashed = sign == "quashed"
            self._is_earlier = self._is_combined = self._is_open = False
            self._charges = []
        elif sign == "stop":
            pass
        elif sign == "name":
            self._name(words)
        elif sign == "earlier":
            self._is_earlier, self._is_open = True, False
        elif sign == "combined":
            self._is_combined, self._is_open = True, False
        elif self._is_quashed:
            pass
        elif self._is_earlier and not self._is_combined:
            for sentence in self._subjects():
                sentence.has_earlier = True
        elif sign == "charges":
            self._charge(words)
        else:
            self._punish(sign, words)
        self._last = sign, words

    def _name(self, name: Passage) -> None:
        last_sign, last = self._last or ("", name)
        between = name.reading.text[last.end : name.start]
        if last_sign == "name" and _BETWEEN_NAMES.fullmatch(between):
            self._named.append(name)
            return
        if name.text not in (each.text for each in self._named) and self._named:
            self._is_earlier = self._is_combined = False
        self._named, self._is_open = [name], False
        # After a quashed sentence, a new one may follow with no number of its own.
        before = name.reading.text[max(0, name.start - 20) : name.start]
        if self._is_quashed and last_sign == "stop" and "即" not in before:
            self._is_quashed = False

    def _charge(self, words: Passage) -> None:
        charges = list(map(words_of, each_charge(words)))
        follows_another = self._last is not None and self._last[0] == "charges"
        self._charges = self._charges * follows_another + charges
        self._is_combined = self._is_open = False
        if words.reading.text[words.start - 1] != "以":  # There the name comes after.
            for sentence in self._subjects():
                sentence.charges += charges

    def _punish(self, sign: str, words: Passage) -> None:
        was_open = self._is_open
        for sentence in self._subjects():
            last = sentence.combined if self._is_combined else next(reversed(sentence.counts), None)
            count = _amended(last if was_open else None, sign, words, tuple(self._charges))
            if count is None:
                continue
            sentence.charges += self._charges
            sentence.has_earlier |= self._is_earlier
            if self._is_combined:
                sentence.combined = count
            elif was_open and last and sign != "penalty":
                sentence.counts[-1] = count
            else:
                retold = [each for each in sentence.counts if _is_retold(each, count)]
                fines = (each.fine for each in retold if each.penalty.value == "fine_only")
                sentence.counts = [each for each in sentence.counts if each not in retold]
                sentence.counts.append(replace(count, fine=count.fine or next(fines, None)))
            self._is_open = True

    def _subjects(self) -> list[Sentence]:
        named = [self.sentences.setdefault(n.text, Sentence(words_of(n))) for n in self._named]
        return named or [self.sentences.setdefault(self._only, Sentence(None))]


def _amended(
    count: Count | None, sign: str, words: Passage, charges: tuple[Words, ...]
) -> Count | None:
    """A penalty opens a count, and a probation or a fine completes it."""
    if sign == "penalty":
        penalty, length = penalty_in(words.text), words.first(LENGTH)
        months = _months(length) if length and penalty != "death_reprieved" else None
        return Count(charges, Value(penalty, words.span), months)
    if sign == "probation":
        return count and replace(count, probation_months=_months(words.first(PROBATION) or words))
    fine = Value(value_of((words.first(FINE) or words).text), words.span)
    if count:
        return replace(count, fine=count.fine or fine)
    is_passed = "处" in words.reading.text[max(0, words.start - 3) : words.start]
    return Count(charges, Value("fine_only", words.span), fine=fine) if is_passed else None


def _months(length: Passage) -> Number:
    return Value(months_in(length.text), length.span)


def _is_retold(earlier: Count, later: Count) -> bool:
    """An account of several instances gives a charge's sentence more than once."""
    told, retold = ({charge.value for charge in each.charges} for each in (earlier, later))
    return not told or not retold or not told.isdisjoint(retold)
