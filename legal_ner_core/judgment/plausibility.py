"""Tell whether what a model took for a name is one."""

from collections.abc import Mapping, Sequence, Set

from legal_ner_core.document import Entity
from legal_ner_core.judgment.introductions import (
    NO_SURNAME,
    NOT_IN_A_NAME,
    follows_a_title,
    is_common,
)
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.names import NAME
from legal_ner_core.text.names import GIVEN_CHARACTERS
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.words import word_class

_UNUSUAL_NAME = Pattern(f"{HAN}{{2,6}}", finds=["冉明远", "扎西顿珠"])
_NEVER_A_NAME = Pattern(
    "^[他她我你].$|[了的]$|^(?:容留|[既未]遂|[主从累初偶共]犯|自首|坦白|[缓量]刑|[销退分]赃)$",
    finds=["他姐", "既遂"],
)
DONE_BY_SOMEONE = "持用拿说称叫让打骂跑走去到又还便就也的被把将对向给"
A_GIVEN_NAME = Pattern(f"[{GIVEN_CHARACTERS}]{{2}}", finds=["德顺"])
_A_PET_NAME = Pattern(
    f"(?![爸妈爷奶姥哥姐弟妹叔伯姑舅婶嫂公婆太])({HAN})\\1", finds=["露露"], ignores=["姐姐"]
)
SURE, _LEAST_SCORE_IF_A_GIVEN_NAME = 0.98, 0.65
_LEAST_SHARE_FOUND = 0.3
_LEAST_SCORE, _LEAST_SCORE_IF_UNUSUAL, _LEAST_SCORE_IF_A_WORD = 0.4, 0.6, 0.9


def is_something_else(mentions: Sequence[Mention], names: Set[str]) -> bool:
    """However sure a model is of 邵持, which is 邵青's surname and a verb."""
    name = mentions[0].name
    if any(mention.confirmed for mention in mentions):
        return False
    is_shortened = len(mentions) == 1 and any(
        n[0] == name[0] and len(n) > 2 for n in names - {name}
    )
    is_told = is_shortened and len(name) == 2 and name[1] in DONE_BY_SOMEONE
    return is_told or bool(_NEVER_A_NAME.search(name))


def _is_quoted(reading: Reading, mention: Mention) -> bool:
    start, end = reading.index_span(*mention.span)
    return reading.text[start - 1 : start] == reading.text[end : end + 1] == '"'


def is_plausible(
    reading: Reading, mentions: Sequence[Mention], found_at: Mapping[int, Entity]
) -> bool:
    """The model takes some rare words for names, but seldom in most of their mentions."""
    name = mentions[0].name
    finds = [found_at[m.span[0]] for m in mentions if m.span[0] in found_at]
    if any(entity.confirmed for entity in finds):
        return True
    if len(finds) < _LEAST_SHARE_FOUND * len(mentions):
        return False
    score = max(entity.score or 0 for entity in finds)
    if is_common(name):
        is_given = A_GIVEN_NAME.fullmatch(name) and word_class(name) != "ns"
        if is_given or _A_PET_NAME.fullmatch(name):
            return score >= _LEAST_SCORE_IF_A_GIVEN_NAME
        is_shaped = NAME.fullmatch(name) or name[0] == name[1] or name[0] in "小老大胖瘦"
        is_shaped = is_shaped or any(_is_quoted(reading, mention) for mention in mentions)
        return score >= (_LEAST_SCORE_IF_A_WORD if is_shaped else SURE)
    is_titled = any(follows_a_title(reading.passage(mention.span)) for mention in mentions)
    if (name[0] in NO_SURNAME and not is_titled) or name[-1] in NOT_IN_A_NAME:  # 于案, 念其.
        return score >= _LEAST_SCORE_IF_A_WORD
    if NAME.fullmatch(name):
        return score >= _LEAST_SCORE
    return bool(_UNUSUAL_NAME.fullmatch(name)) and score >= _LEAST_SCORE_IF_UNUSUAL
