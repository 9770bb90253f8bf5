"""Where a detail begins and ends in running text, which has no spaces to show it."""

from collections.abc import Iterator, Set

from legal_ner_core.judgment.model import Judgment
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import stands_alone

# What ends here is a whole number, and no sum or measure.
NO_QUANTITY = r"(?![a-z\d]|\.\d|[余多万亿]*(?:[元年克米次]|美元|平方))"
_ALWAYS_A_WORD = '在至到于的系是即、"'


def ends_of_names(judgment: Judgment) -> set[int]:
    """In the normalised text."""
    mentions = (
        each for person in judgment.people if person.is_plausible for each in person.mentions
    )
    return {judgment.reading.index_span(*mention.span)[1] for mention in mentions}


def words_in(passage: Passage, pattern: Pattern) -> Iterator[Passage]:
    """But not the 向 ("towards") of 向阳路."""
    for found in passage.every(pattern):
        is_clear = len(found) > 1 or found.text in _ALWAYS_A_WORD
        if is_clear or stands_alone(found.reading.text, found.start, found.end):
            yield found


def after_the_last(lead: Pattern, before: Passage, name_ends: Set[int]) -> int:
    """The place after the last `lead` or person's name in `before`, or else its start."""
    names = (at for at in range(before.start, before.end + 1) if at in name_ends)
    return max([before.start, *names, *(word.end for word in words_in(before, lead))])
