"""The other ways in which a document calls its people: 岚清, 小贺, 贺总, a nickname."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from legal_ner_core.judgment.introductions import (
    NO_SURNAME,
    NOT_IN_A_NAME,
    follows_a_title,
    is_common,
)
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.values.drugs import DRUG
from legal_ner_core.text.names import COMPOUND_SURNAMES, SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage, Reading
from legal_ner_core.text.words import WordMatcher, stands_alone, word_class

_WAYS_TO_ADDRESS = (
    "掌柜 医师 教授 所长 乡长 镇长 组长 班长 工头 支书 总监 董事长 总经理 大姨 二叔 "
    "总 董 工 生 哥 姐 叔 婶 伯 姨 嫂 爷 老 先生 女士 小姐 太太 老师 师傅 老板 老板娘 经理 主任 "
    "医生 大夫 护士 会计 律师 教练 警官 队长 院长 校长 厂长 店长 站长 科长 处长 局长 行长 村长 "
    "书记 主管 大哥 大姐 大爷 大妈 大叔 大娘 大伯 大婶 大嫂 阿姨 阿婆 阿伯 叔叔 伯伯 爷爷 奶奶 "
    "婆婆 老先生 老太 老太太 老汉 老伯 老头 同学 法医 警长 村支书 工程师"
)
_ADDRESSES = _WAYS_TO_ADDRESS.split()
_FORMS_OF_A_SURNAME = (
    "小{}",
    "老{}",
    "阿{}",
    "大{}",
    "老{}头",
    *(f"{{}}{each}" for each in _ADDRESSES),
)
_FORMS_OF_A_GIVEN_NAME = (
    "小{}",
    "阿{}",
    "{0}{0}",
    *(f"{{}}{each}" for each in "儿子仔哥姐妹叔姨总"),
)

FOND = "兄哥姐叔伯婶姨嫂总"
_NO_FAMILY_NAME = "岩玉"  # Dai names begin so, and are shortened at the end.

_POLITE = "|".join(sorted((each for each in _ADDRESSES if len(each) > 1), key=len, reverse=True))
_ANY_SURNAME = (
    f"(?![{NO_SURNAME}{NOT_IN_A_NAME}男女老小副总正前原新名位个各找叫请问喊让当任做有无是他她"
    f"我你村校班科店]){HAN}"
)
_SURNAME_AND_TITLE = Pattern(
    f"(?![{NO_SURNAME}])(?:{SURNAME})(?:{_POLITE}|[总哥姐叔婶姨嫂])(?!事务所|[泡方]便?面)|[小老](?![{NO_SURNAME}])(?:{SURNAME})头?"
    f"|{_ANY_SURNAME}(?:师傅|老师|先生|女士|阿姨|大[爷妈娘叔婶]|大夫|警官|奶奶|爷爷)(?![泡方]便?面)",
    finds=["贺总", "欧阳老师", "小贺", "折师傅"],
    ignores=["向老板", "找师傅"],
)
_AS_AN_ELDER = Pattern("大[哥姐爷妈叔娘伯婶嫂]|阿[姨婆伯]|师傅|老师", finds=["大叔"])
_ALSO_CALLED = (
    "绰号|外号|诨名|小名|乳名|又名|曾用名|原名|别名|化名|假名|艺名|笔名|网名|昵称|微信名|[中英]文名|译名"
    "|人称|又叫|别称|花名"
)
_NICKNAME = Pattern(
    f'(?:{_ALSO_CALLED}|自称|备注名?|[叫称喊唤](?:呼?[他她其])?[作做]?)(?:叫做?|[为是])?：?"(?P<it>[^"，。\n]{{1,12}})"',
    finds={'绰号"黑皮"': "黑皮"},
)
_BARE_NICKNAME = Pattern(
    f"(?<![害诉告证理护请])(?:{_ALSO_CALLED})(?:叫做?|[为是])?：?"
    f"(?P<it>(?:{HAN}{{2,4}}?|[a-z]{{2,30}}|{HAN}{{1,7}}·{HAN}{{1,7}})(?:、{HAN}{{2,3}})*)(?=[，。；）（的\n]|$)",
    finds={"，曾用名邵小青，": "邵小青"},
    ignores=["被害人称手机被盗。"],
)
_HIS_OWN = Pattern(f"{_ALSO_CALLED}|自称", finds=["自称"])
_NAMING = Pattern(f"{_ALSO_CALLED}|[他她]", finds=["绰号"])
_LIKE_A_NICKNAME = Pattern(
    f"[小老阿大二三]{HAN}{{1,2}}|{HAN}{{1,2}}[哥姐总叔姨子仔妹爷]|(?:{SURNAME}){HAN}{{1,2}}",
    finds=["强哥"],
)
_MORE_NICKNAMES = Pattern('[、或和]?"(?P<it>[^"，。\n]{1,12})"', finds={'、"阿青"': "阿青"})
_LISTING = Pattern("、", finds=["、"])
_SAID_OF_THE_LAST = Pattern(
    "(?:（[^（）]*）)?[，（]?(?:[^。；\n]{0,24}[，（])?(?:[的其]|微信|qq|中文|村里|[还另]有|平时|对外)?",
    finds=["，男，", "（"],
)
_PART_OF_A_PLACE = Pattern(
    "[省市县区镇乡村路街巷苑]|[东西南北中]路|大[道街厦]|小区|社区|花园|广场|[小中]学|律师事务所|派出所",
    finds=["路", "律师事务所"],
)
_LEADS_TO_A_NAME = Pattern('[，。；：、"\n和与向对给让叫找见把被跟同是及由替帮]', finds=["，"])
_FOLLOWS_A_NAME = Pattern('[，。、：（"的说称在与和也已就还又便则当]', finds=["说"])
_LONGEST_GAP = 40


def forms_of(name: Passage) -> Iterator[str]:
    """What someone of this name may be called for short."""
    text = name.text
    if text.isascii():
        words = (word.lower().strip(".,") for word in name.reading.words(name.span).split())
        yield from (word for word in words if len(word) > 2)
    elif "·" in text:
        yield from (part for part in text.split("·") if len(part) > 1)
    elif len(text) > 3 and not text.startswith(COMPOUND_SURNAMES):
        halves = (text[:2], text[2:], text[:-2], text[-2:])
        yield from (half + ending for half in halves for ending in ("", *FOND))
    elif "某" not in text and not _SURNAME_AND_TITLE.fullmatch(text) and text[0] not in "小老阿":
        surname = surname_of(text)
        given = text[len(surname) :]
        yield from (form.format(surname) for form in _FORMS_OF_A_SURNAME)
        yield from (form.format(each) for each in given for form in _FORMS_OF_A_GIVEN_NAME)
        if len(given) > 1:
            yield from (given, f"小{given}", *(given + ending for ending in FOND))
            yield from [text[:2]] if surname in _NO_FAMILY_NAME else []


def surname_of(name: str) -> str:
    """Or the first character of a name that has none. It is 贺 of 小贺 too."""
    if _SURNAME_AND_TITLE.fullmatch(name) and name[0] in "小老":
        return name[1:].removesuffix("头")
    return name[: 2 if name.startswith(COMPOUND_SURNAMES) and len(name) > 2 else 1]


def is_an_address(name: str) -> bool:
    """Such as 贺总. 小贺 may be the start of a name."""
    return name[0] not in "小老" and bool(_SURNAME_AND_TITLE.fullmatch(name))


def addressed_in(whole: Passage) -> Iterator[Passage]:
    """A surname with a title is a name, even if the full name is never given."""
    for name in whole.every(_SURNAME_AND_TITLE):
        if not is_common(name.text) and _can_be_a_name(whole.text, name.start, name.end):
            yield name


def with_its_title(reading: Reading, mention: Mention) -> Mention:
    """库尔班大叔 is one way to call him."""
    start, end = reading.index_span(*mention.span)
    title = _AS_AN_ELDER.match(reading.text, end)
    return replace(mention, span=reading.typed_span(start, title.end())) if title else mention


def nicknames_in(whole: Passage, mentions: Sequence[Mention]) -> Iterator[tuple[Passage, str]]:
    """Each with the name of its bearer, which is the nickname itself if no name stands before."""
    ends = [whole.reading.index_span(*mention.span)[1] for mention in mentions]
    for pattern in (_NICKNAME, _BARE_NICKNAME):
        for match in pattern.finditer(whole.text):
            names, at = whole.at(match, "it").split(_LISTING), match.end()
            if not (_NAMING.search(match[0]) or _LIKE_A_NICKNAME.fullmatch(match["it"])):
                continue
            while more := _MORE_NICKNAMES.match(whole.text, at):
                names, at = [*names, whole.at(more, "it")], more.end()
            last = bisect_right(ends, match.start()) - 1
            is_near = last >= 0 and match.start() - ends[last] < _LONGEST_GAP
            is_his = (
                is_near
                and _HIS_OWN.search(match[0])
                and _SAID_OF_THE_LAST.fullmatch(whole.text, ends[last], match.start())
            )
            names = [name for name in names if not DRUG.fullmatch(name.text)]  # 俗称"麻果".
            yield from ((name, mentions[last].name if is_his else name.text) for name in names)


def mentions_by_alias(
    reading: Reading, bearers: Mapping[str, Sequence[str]], declared: set[str], taken: set[int]
) -> dict[str, list[Mention]]:
    """By the bearer's name. An alias that fits several people is a mention of each.

    A `declared` one is known to be a name. `taken` are the places in `reading.text` of full names.
    """
    whole = reading.passage()
    text, found = reading.text, defaultdict[str, list[Mention]](list)
    spans = sorted(WordMatcher(list(bearers)).spans(text), key=lambda at: (at[0] - at[1], at))
    for start, end in spans:
        alias = text[start:end]
        if taken.isdisjoint(range(start, end)) and _is_meant(whole[start:end], alias in declared):
            taken.update(range(start, end))
            for name in bearers[alias]:
                found[name].append(Mention(reading.typed_span(start, end), alias))
    return found


def _is_meant(name: Passage, is_declared: bool) -> bool:
    text, start, end = name.reading.text, name.start, name.end
    alias, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    if alias.isascii():
        return not any(each.isascii() and each.isalnum() for each in (before, after))
    if before == after == '"':
        return True
    if not is_common(alias):
        is_long = is_declared or len(alias) > 2 or follows_a_title(name)
        return not _PART_OF_A_PLACE.match(text, end) and (
            is_long or _can_be_a_name(text, start, end)
        )
    # 建国 and 文静 are words too, so they need a name's surroundings.
    signs = bool(_LEADS_TO_A_NAME.match(before)) + bool(_FOLLOWS_A_NAME.match(after))
    is_a_form = alias[0] in "小老阿大" or alias[1:] in _ADDRESSES
    needed = 0 if is_declared and word_class(alias) == "n" else 2 if is_a_form else 1
    return signs >= needed and _can_be_a_name(text, start, end)


def _can_be_a_name(text: str, start: int, end: int) -> bool:
    is_set_off = _LEADS_TO_A_NAME.match(text, start - 1) and _FOLLOWS_A_NAME.match(text, end)
    is_whole = bool(is_set_off) or stands_alone(text, start, end)
    return is_whole and not _PART_OF_A_PLACE.match(text, end) and text[end : end + 1] != "某"
