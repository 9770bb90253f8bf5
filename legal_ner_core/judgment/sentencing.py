"""Read who is sentenced to what, in a verdict or in an account of one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from legal_ner_core.judgment.model import Count, Number, Value, Words, words_of
from legal_ner_core.judgment.signs import FINE, PROBATION, TITLE, signs_in
from legal_ner_core.judgment.values.amounts import NUMBER
from legal_ner_core.judgment.values.charges import each_charge
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.judgment.values.terms import ANY_PENALTY, LENGTH, months_in, penalty_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_BETWEEN_NAMES = Pattern(f"[、和及与，]?(?:{TITLE})?", finds=["、被告人"])
_NEXT_IN_A_LIST = Pattern(
    f"[、和](?:人民币)?(?P<it>{ANY_PENALTY}|{LENGTH}|{NUMBER}元)",
    finds={"、一年三个月，": "一年三个月"},
)


@dataclass
class Sentence:
    """What one passage gives one person."""

    named: Words | None
    charges: list[Words] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    combined: Count | None = None
    earlier: list[Number] | None = None  # The terms given of earlier crimes, if any is combined.
    probation: Number | None = None  # Granted for a term that the passage does not give.


def sentences_in(
    passage: Passage, names: Sequence[str], recalled: bool = False
) -> dict[str, Sentence]:
    """By normalised name, or by "" where the passage names nobody. What it quashes is left out."""
    reader = _Reader(names)
    for sign, words in signs_in(passage, names, recalled):
        reader.take(sign, words)
    return {name: each for name, each in reader.sentences.items() if name in ("", *names)}


class _Telling(Enum):
    """What the penalties at hand belong to."""

    COUNTS = auto()
    EARLIER = auto()
    SUMMED = auto()
    COMBINED = auto()


class _Reader:
    """Follows a passage sign by sign, as a person does: who, for what, and then how long."""

    def __init__(self, names: Sequence[str]) -> None:
        self.sentences: dict[str, Sentence] = {}
        self._named: list[Passage] = []
        self._names = names
        self._unnamed = names if len(names) == 1 else [""]  # Whom an order with no name is for.
        self._charges: list[Words] = []
        self._last: tuple[str, Passage] | None = None
        self._outdated: set[str] = set()  # Sentenced before the case was tried again.
        self._telling = _Telling.COUNTS
        self._is_quashed = False
        self._is_open = False  # A probation or a fine may still complete the last count.

    def take(self, sign: str, words: Passage) -> None:
        if self._last and words.start < self._last[1].end and sign == self._last[0]:
            return  # Read already, as part of a list.
        if sign in ("order", "standing", "quashed"):
            self._is_quashed, self._is_open = sign == "quashed", False
            self._telling, self._charges = _Telling.COUNTS, []
            if self._last and self._last[0] == "charges" and self._last[1].end == words.start:
                self._charge(self._last[1])  # As in 以盗窃罪改判.
        elif sign in ("name", "other"):
            self._name(words)
        elif sign == "everyone":
            self._named, self._unnamed = [], self._names or [""]
        elif sign == "retried":
            self._outdated = set(self.sentences)
        elif sign in ("earlier", "summed", "combined"):
            self._turn_to(_Telling[sign.upper()])
        elif sign == "stop" or self._is_quashed or self._telling == _Telling.SUMMED:
            pass
        elif self._telling == _Telling.EARLIER:
            self._recall(words.first(LENGTH) if sign == "penalty" else None)
        elif sign == "charges":
            self._charge(words)
        else:
            words = self._punish(sign, words)
        self._last = sign, words

    def _turn_to(self, telling: _Telling) -> None:
        self._telling, self._is_open = telling, False
        if telling == _Telling.EARLIER and self._named:
            self._recall(None)

    def _recall(self, length: Passage | None) -> None:
        for sentence in self._subjects():
            sentence.earlier = [*(sentence.earlier or ()), *([_months(length)] if length else [])]

    def _name(self, name: Passage) -> None:
        last_sign, last = self._last or ("", name)
        if last_sign in ("name", "other") and _BETWEEN_NAMES.fullmatch(
            name.reading.text[last.end : name.start]
        ):
            self._named.append(name)
            return
        if self._named and name.text not in (each.text for each in self._named):
            self._telling = _Telling.COUNTS
        self._named, self._is_open = [name], False
        # After a quashed sentence, a new one may follow with no number of its own.
        if last_sign == "stop" and "即" not in _just_before(name, 20):
            self._is_quashed = False

    def _charge(self, words: Passage) -> None:
        charges = list(map(words_of, each_charge(words)))
        follows_another = self._last is not None and self._last[0] == "charges"
        self._charges = self._charges * follows_another + charges
        self._telling, self._is_open = _Telling.COUNTS, False
        if _just_before(words, 1) != "以":  # There the name comes after.
            for sentence in self._subjects():
                sentence.charges += charges

    def _punish(self, sign: str, words: Passage) -> Passage:
        """Gives all that was read, which is a list where each defendant has a term of his own."""
        subjects, listed = self._subjects(), _listed_from(words)
        own = listed if len(listed) == len(subjects) else [words] * len(subjects)
        counted = [
            self._count(each, sign, words, its) for each, its in zip(subjects, own, strict=True)
        ]
        self._is_open |= any(counted)
        return words.reading.passage()[words.start : own[-1].end]

    def _count(self, sentence: Sentence, sign: str, first: Passage, words: Passage) -> bool:
        is_combined = self._telling == _Telling.COMBINED
        last = sentence.combined if is_combined else next(reversed(sentence.counts), None)
        # An appeal may uphold the term in one order, and add a fine or a probation in another.
        is_added = sign == "probation" or "并处" in _just_before(first, 4)
        is_added &= not self._charges
        last = last if (self._is_open or is_added) and sign != "penalty" else None
        count = _amended(last, sign, first, words, tuple(self._charges))
        if count is None:
            sentence.probation = _probation(words) if sign == "probation" else sentence.probation
            return False
        sentence.charges += self._charges
        if is_combined:
            sentence.combined = count
        elif last:
            sentence.counts[-1] = count
        else:
            retold = [each for each in sentence.counts if _is_retold(each, count)]
            fines = (each.fine for each in retold if each.penalty.value == "fine_only")
            sentence.counts = [each for each in sentence.counts if each not in retold]
            sentence.counts.append(replace(count, fine=count.fine or next(fines, None)))
        return True

    def _subjects(self) -> list[Sentence]:
        for name in self._outdated.intersection(each.text for each in self._named):
            self._outdated.remove(name)
            del self.sentences[name]
        named = [self.sentences.setdefault(n.text, Sentence(words_of(n))) for n in self._named]
        return named or [self.sentences.setdefault(n, Sentence(None)) for n in self._unnamed]


def _listed_from(first: Passage) -> list[Passage]:
    """As in 分别判处有期徒刑二年、一年."""
    whole, listed = first.reading.passage(), [first]
    while following := _NEXT_IN_A_LIST.match(first.reading.text, listed[-1].end):
        listed.append(whole.at(following, "it"))
    return listed


def _amended(
    count: Count | None, sign: str, first: Passage, words: Passage, charges: tuple[Words, ...]
) -> Count | None:
    """A penalty opens a count, and a probation or a fine completes it. `first` heads a list."""
    if sign == "penalty":
        penalty = penalty_in((words if ANY_PENALTY.match(words.text) else first).text)
        length = words.first(LENGTH) if penalty != "death_reprieved" else None
        return Count(charges, Value(penalty, words.span), _months(length) if length else None)
    if sign == "probation":
        return count and replace(count, probation_months=_probation(words))
    fine = Value(value_of((words.first(FINE) or words).text), words.span)
    if count:
        return replace(count, fine=count.fine or fine)
    is_passed = "处" in _just_before(first, 3)
    return Count(charges, Value("fine_only", words.span), fine=fine) if is_passed else None


def _just_before(words: Passage, length: int) -> str:
    return words.reading.text[max(0, words.start - length) : words.start]


def _probation(words: Passage) -> Number:
    return _months(words.first(PROBATION) or words)


def _months(length: Passage) -> Number:
    return Value(months_in(length.text), length.span)


def _is_retold(earlier: Count, later: Count) -> bool:
    """An account of several instances gives a charge's sentence more than once."""
    told, retold = ({charge.value for charge in each.charges} for each in (earlier, later))
    return not told or not retold or not told.isdisjoint(retold)
