"""Follow which defendants each clause of a court's reasoning is about."""

import re
from collections.abc import Sequence

from legal_ner_core.judgment.entries import PERSON
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.names import COMMON_SURNAMES
from legal_ner_core.text.pattern import Pattern

_ON_TRIAL = "(?:原审)?(?:被告|上诉)人"
_SEVERAL = Pattern(
    f"(?:(?P<count>(?![一1]){SMALL_NUMBER})(?:[名位]?{_ON_TRIAL}|人)|(?:各|上述|以上){_ON_TRIAL})",
    finds=["二被告人", "三人", "各上诉人"],
)
_THE_BODY = Pattern("(?<![系为是任])(?:被告|上诉|该)单位(?!的|直接|主管|法定)", finds=["被告单位"])
_A_BODY_AND_THE_REST = Pattern(f"单位[、及和与].?{_ON_TRIAL}", finds=["单位及二被告人"])
_THE_REST = Pattern(f"其[他余].?[名位]?{_ON_TRIAL}", finds=["其他被告人"])
_NOBODY = Pattern(
    f"^(?:而|但|另)?(?:{_ON_TRIAL}|同案[人犯])(?![于曾向方付任常])[{COMMON_SURNAMES}]|各自",
    finds={"同案人贺岚系累犯": "同案人贺"},
)
_BEFORE_AN_OBJECT = Pattern("揭发|检举|协助|帮助|规劝|伙同|(?<![人，])在|[受与]", finds=["揭发"])


class Subjects:
    """A clause is about those whom it names, or else those of the clause before."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = list(names)
        self._about = list(names)
        self._named: list[str] = []  # The latest last.

    def of(self, clause: str) -> list[str]:
        own = _BEFORE_AN_OBJECT.split(clause.replace("单位与", "单位及"))[0]
        bodies = self._bodies_in(own)
        if named := self._named_in(own) + bodies:
            is_with_the_rest = _A_BODY_AND_THE_REST.search(own) and named == bodies
            self._about = self._names if is_with_the_rest else named
            self._named = [name for name in self._named if name not in named] + named
        elif _THE_REST.search(own):
            self._about = [name for name in self._names if name not in self._named[-1:]]
        elif _NOBODY.search(clause) and any(self._names):
            self._about = []
        elif several := _SEVERAL.search(own):
            count = int(value_of(several["count"] or ""))
            is_a_few = 0 < count < len(self._names)
            self._about = self._named[-count:] if is_a_few else self._names
        return self._about

    def _bodies_in(self, words: str) -> list[str]:
        """被告单位 needs no name where only one is on trial."""
        bodies = [name for name in self._names if name and not PERSON.fullmatch(name)]
        is_meant = len(bodies) == 1 and bodies[0] not in words and _THE_BODY.search(words)
        return bodies if is_meant else []

    def _named_in(self, words: str) -> list[str]:
        named, rest = [], words
        for name in sorted(filter(None, self._names), key=len, reverse=True):
            rest, count = re.subn(f"{re.escape(name)}(?![某甲乙丙丁])", " ", rest)
            named += [name] * bool(count)
        return sorted(named, key=words.find)
