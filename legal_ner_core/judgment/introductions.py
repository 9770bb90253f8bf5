"""The names that a document's own wording points out, whether or not a model saw them."""

from collections.abc import Iterator
from itertools import takewhile

from legal_ner_core.judgment.titles import ANY_TITLE, PRIVATE, Part, titles_of
from legal_ner_core.text.names import GIVEN_CHARACTERS, SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import segment, stands_alone, word_class

# Each is a surname too, but far more often a word of its own.
NO_SURNAME = "于向曾常方任付和应都全成时代经同从为由与在对将被所车房门管单包连项费原安权满边查解班"
NOT_IN_A_NAME = (
    "的了在与及等是把被给对从因将称说系于为向已未不也又就并或其该此某处后时到以即均则曾和虽却但"
)
_LETTER = f"(?:(?![{NOT_IN_A_NAME}]){HAN})"
_ENDING = (
    '[，。、；：（）"\n的等及与和在于系称说向将对处家因已]|证[言实明]|陈述|报[案警]|辨认|发现|驾驶|出[庭具]'
    "|所[有述]|名下|$"
)
_ANYONE = f"(?:{ANY_TITLE}|{titles_of(*PRIVATE)})"
_CIVIL = titles_of(Part.PARTY, Part.PROSECUTION)  # These as often stand for the party's name.

_ANY_SURNAME = (
    f"尉迟|长孙|公孙|宇文|端木|南宫|呼延|{SURNAME}|"
    "[普岩玉刀仝贠訾雒亢邴冶盖农幸蒯庹宓郦雍芮逄茆薄计过宣阳云明束嵇濮郅]|"
    "轩辕|拓跋|[靖逯郄昝亓禚綦郇忻钮酆鄂缑漆阙揭湛厍禤卿冒竺荀茅奉宿练毋]"
)
_AFTER_A_TITLE = Pattern(
    f'(?:{_ANYONE}|(?<=..)[员师])(?:名?叫|[为系是])?[：（"]?(?=(?P<it>(?:{_ANY_SURNAME}|[小老阿]){_LETTER}{{1,2}}))',
    finds={"店员小芳说": "小芳", "儿子贺小宝在": "贺小宝"},
)
_BEFORE_ANY_NAME = Pattern(
    f"{titles_of(*PRIVATE, Part.VICTIM, Part.WITNESS)}(?!女)(?=(?P<it>{_LETTER}{{2,7}}))",
    finds={"弟弟扎西东智开办": "扎西东智开办"},
)
_CAUSE = (
    "民间|金融|借[款贷记]|买卖|合[伙同作]|租赁|房屋|商品房|物业|劳[动务]|建设|承[揽包]|[装加]工|装饰|运输|委托|"
    "[保担]证|保险|追[偿索]|不当|侵[权害]|[生健]命?康?权|机动车|[财遗]产|人身|提供|排除|返还|确认|相邻|"
    "股[权东]|[土宅]基?地|医疗|名誉|离婚|婚约|同居|[抚赡]养|分家|法定|继承"
)
_BEFORE_ITS_CAUSE = Pattern(
    f"{_CIVIL}(?:（[^（）]{{1,20}}）)?(?P<it>{_LETTER}{{2,3}}?)(?=(?:{_CAUSE})[^，。、]{{0,14}}(?:纠纷|争议))",
    finds={"被告靖远航合伙合同纠纷": "靖远航"},
)
_A_SPEAKER = Pattern(
    f"{titles_of(Part.VICTIM, Part.WITNESS)}(?P<it>{_LETTER}[{GIVEN_CHARACTERS}]{_LETTER}?)"
    "(?=称|的?(?:陈述|证言)|证[实明]|报[案警])",
    finds={"被害人啜文革称": "啜文革"},
)
_IN_A_FORM = Pattern(
    f"{titles_of(*PRIVATE, Part.VICTIM, Part.WITNESS)}：(?P<it>{_LETTER}{{2,4}})(?=[，。、；"
    "）\n]|$)",
    finds={"车主：海空）": "海空"},
)
_NEXT_IN_A_LIST = Pattern(
    f"(?:（[^（）]{{1,20}}）)?[、和及与](?P<it>(?:{SURNAME}){_LETTER}{{1,2}})",
    finds={"、温禾的": "温禾"},
)
_TRANSLITERATED = Pattern(
    f"(?:{_ANYONE}：?|(?<=[，。；、\n的]))(?!{_ANYONE})"
    f"(?P<it>{_LETTER}{{1,6}}(?:·(?:{_LETTER}|不){{1,7}}?){{1,3}})(?={_ENDING})",
    finds={"证人阿依古丽·买买提的": "阿依古丽·买买提"},
)
_ANY_NAME = Pattern(
    f"(?=(?P<it>(?![{NO_SURNAME}])(?:{SURNAME})[{GIVEN_CHARACTERS}]{{2}})(?:{_ENDING}))",
    finds={"是贺明远的": "贺明远"},
)
_NO_NAME = Pattern(
    "班[学级主]|[小老][孩人区时组偷]|.[先女]$|某|万元[正整]|.?[万仟佰]元$", finds=["小区"]
)
_A_LETTER = Pattern(_LETTER, finds=["基"], ignores=["的"])
IN_FOREIGN_NAMES = "扎次多加让提买吐都孜克来拉登朝特那措罕"
_ENDS = Pattern(_ENDING, finds=["的", "陈述"])
_A_THING = Pattern(
    "[省市县区镇乡村路街巷苑园山河湖桥牌]|.[县旗]|公司|小区|大道|律师事务所|派出所",
    finds=["县", "小区"],
)
_OF_THE_BODY = Pattern("[头面额颈肩胸腹背腰臀腿手脚]部|[左右][眼耳肩臂手腿脚]", finds=["额部"])
_ENDS_IN_A_TITLE = Pattern(f"(?:{_ANYONE}|[员师])[：（]?$", finds=["司机"])
_LEFT_AFTER_A_TITLE = Pattern(
    f"{titles_of(Part.VICTIM, Part.WITNESS, Part.AGENT)}：?"
    f"(?P<it>(?:(?![妻夫父母子女兄弟姐妹哥嫂男人员名车家]){_LETTER}){{1,2}})$",
    finds={"证人沙马": "沙马"},
    ignores=["被害人妻"],
)
_NAMES_A_PARTY = Pattern(f"{_CIVIL}$", finds=["被告"])


def introduced_in(whole: Passage) -> Iterator[Passage]:
    """The surest come first."""
    yield from map(up_to_a_word, whole.every(_TRANSLITERATED))
    placed = (*whole.every(_IN_A_FORM), *whole.every(_BEFORE_ITS_CAUSE))
    yield from (name for name in placed if not is_common(name.text))
    yield from filter(_has_a_rare_surname, whole.every(_A_SPEAKER))
    for longest in whole.every(_AFTER_A_TITLE):
        name = _name_in(longest)
        while name:
            yield name
            match = _NEXT_IN_A_LIST.match(whole.text, name.end)
            name = match and _name_in(whole.at(match, "it"), must_end=True)
    yield from filter(None, map(_coined_name, whole.every(_BEFORE_ANY_NAME)))


def up_to_a_word(name: Passage) -> Passage:
    """The last part of a transliterated name may have run on into what follows."""
    end = name.text.rindex("·") + 3
    name = name[: end + len(name[end:].until(_OF_THE_BODY))]
    for word in segment(name.text[end:]):
        if word == "所" or (
            len(word) > 1 and (word_class(word) or "")[:2] not in ("nr", "ns", "nz")
        ):
            break
        end += len(word)
    return name[:end]


def back_to_its_title(name: Passage) -> Passage:
    """In 证人沙马伍合 a model may see only 伍合. What is left after the title makes no word."""
    whole = name.reading.passage()
    left = whole[max(0, name.start - 10) : name.start].first(_LEFT_AFTER_A_TITLE)
    if not left or len(left) + len(name) > 4 or (len(left) > 1 and is_common(left.text)):
        return name
    return name if any(map(is_grammar, left.text)) else whole[left.start : name.end]


def shaped_like_names(whole: Passage) -> Iterator[Passage]:
    """A surname and characters that given names often have, in a place where a name can stand."""
    for longest in whole.every(_ANY_NAME):
        name = _name_in(longest, must_end=True)
        if name and len(name) > 2:
            yield name


def is_common(words: str) -> bool:
    """The dictionary has 高兴 as a word and 张建国 as a name, but takes 陈述 for a name too."""
    kind = word_class(words)
    is_a_name = kind != "nr" or len(words) == 3 or words[-1:] in GIVEN_CHARACTERS
    return kind is not None and not (kind.startswith("nr") and is_a_name)


def follows_a_title(name: Passage) -> bool:
    return bool(_ENDS_IN_A_TITLE.search(name.reading.text, max(0, name.start - 8), name.start))


def is_left_over(text: str, at: int) -> bool:
    """Whether the character there is part of no word, and is no word that follows a name."""
    is_free = (
        _A_LETTER.match(text, at) and not _ENDS.match(text, at) and stands_alone(text, at, at + 1)
    )
    return bool(is_free) and not is_grammar(text[at])


def is_grammar(word: str) -> bool:
    """Or a verb."""
    return (word_class(word) or "x")[0] in "vrmqdpcu" and word not in IN_FOREIGN_NAMES


def _has_a_rare_surname(name: Passage) -> bool:
    """Its first character is part of no word, and is no adverb or auxiliary, as 亦 is."""
    first, is_alone = name.text[0], stands_alone(name.reading.text, name.start, name.start + 1)
    is_grammatical = first in "能会要可愿来去没无" or (word_class(first) or "x")[0] in "rmqdpcuf"
    return is_alone and not is_grammatical


def _coined_name(following: Passage) -> Passage | None:
    """With no known surname, a name is the characters that make no word, up to the next word."""
    words = segment(following.reading.text[following.start : following.end + 2])
    coined = list(takewhile(lambda word: len(word) == 1 or not is_common(word), words))
    if len(words[0]) == 2 and len({*words[0]}) == 1:  # Such as 甜甜.
        return following[:2] if _ENDS.match(following.reading.text, following.start + 2) else None
    name = following[: sum(map(len, coined))]
    is_a_name = not any(map(is_grammar, segment(name.text))) and not is_common(name.text)
    return name if is_a_name and 1 < len(name) < 6 and not _NO_NAME.search(name.text) else None


def _name_in(longest: Passage, must_end: bool = False) -> Passage | None:
    """Of two characters or three. Without a break after it, the next word shows where it ends."""
    text = longest.reading.text
    names = [
        name
        for name in (longest, longest[:-1])
        if len(name) > 1 and stands_alone(text, name.start, name.end) and _may_be_a_name(name)
    ]
    ended = [name for name in names if _ENDS.match(text, name.end)]
    if ended or must_end:
        return ended[0] if ended else None
    likely = [name for name in names if name.text[-1] in GIVEN_CHARACTERS]
    is_bare = _NAMES_A_PARTY.search(text, max(0, longest.start - 6), longest.start)
    if longest.text[0] in NO_SURNAME:
        return None
    return next(iter(likely or ([] if is_bare else names[::-1])), None)


def _may_be_a_name(name: Passage) -> bool:
    text, words = name.reading.text, segment(name.text)
    is_a_word = is_common(name.text) and not set(name.text) <= set(GIVEN_CHARACTERS)
    is_masked = text[name.end : name.end + 1] == "某"
    if is_a_word or is_masked or _NO_NAME.match(name.text) or _A_THING.match(text, name.end):
        return False
    given = name.text[1:]
    is_usual = set(given) <= set(GIVEN_CHARACTERS)
    if name.text[0] in NO_SURNAME:
        return is_usual and not any(map(is_common, (w for w in words if len(w) > 1)))
    has_a_word = any(len(word) > 1 and is_common(word) for word in words)
    return (is_usual or not has_a_word) and not _A_THING.fullmatch(given[1:] * (not is_usual))
