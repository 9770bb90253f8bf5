"""The trade names of companies and shops: 青禾 in 临溪县青禾食品有限公司 and in 青禾公司."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import accumulate, groupby
from typing import NamedTuple

from legal_ner_core.judgment.entries import PERSON
from legal_ner_core.judgment.introductions import NO_SURNAME, is_common, is_left_over
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.titles import ANY_TITLE
from legal_ner_core.masking.detectors.edges import ends_of_names
from legal_ner_core.masking.detectors.homes import TO_THE_COUNTY
from legal_ner_core.masking.detectors.learned import NAME_TO_MASK, found_as
from legal_ner_core.masking.detectors.trades import FORMS, TRADES
from legal_ner_core.text.names import GIVEN_CHARACTERS, SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import WordMatcher, segment, stands_alone, word_class

_TRADE = f"(?:{'|'.join(sorted(TRADES.split(), key=len, reverse=True))})"
_FORM = (
    f"(?:(?:股份)?有限(?:责任)?公司|{'|'.join(FORMS.split())}|"
    f"(?<={HAN}{HAN})[厂店馆])(?![政镇乡村长员主])"
)
_KIND_OF_FIRM = Pattern(
    f"(?:（{HAN}{{2,4}}）)?(?:(?:{_TRADE}|集团|（集团）){{0,6}}{_FORM}|{_TRADE}{{1,3}}(?:[行场部城馆铺坊]|中心))",
    finds={"青禾食品有限公司": "食品有限公司", "青禾（临溪）商行": "（临溪）商行"},
)
_A_TRADE = Pattern(f"（|{_TRADE}|{_FORM}|中心|[厂店行场站部馆铺社]$", finds=["食品"])
_TRADES_ONLY = Pattern(f"{_TRADE}+", finds=["食品科技"])
_ANY_BUSINESS = Pattern(
    "[^，。、与和及诉的系在为]{0,12}有限(?:责任)?公司|[^，。、的在到去回进是离开出来看守]{2}[厂店馆]",
    finds=["（上海）咨询有限公司", "抓饭馆"],
)
_TRADES_APART = Pattern(f"({_TRADE})", finds=["食品"])
_SHORT_FORM = Pattern(
    '(?:(?![与和及诉、]|公司.{5})[^，。（）]|（[^（）]{2,4}）){0,16}（(?:以下|下文?)?(?:均?[简统]称为?|称)：?"?(?P<it>[^（）《"，。、]{2,16})',
    finds={"有限公司（以下简称青禾公司）": "青禾公司"},
)
_PUBLIC_BODY = Pattern(
    "(?:[法察医]院|[局厅委所处队]|政府|委员会|[村居]委会|小组|[大中小]学|学[校院]|幼儿园|协会|海关|管理中心|卫生院)$",
    finds=["政府"],
)
# A passage that opens with 被告人 may be taken for a list of parties.
_TELLS = Pattern(r"^(?:曾?[因在]|之|驾驶|[骑开][的着])", finds={"驾驶轿车": "驾驶"})
_NAMES_A_REGION = Pattern(f"{HAN}{{2}}(?=[省市县区])", finds={"临溪县": "临溪"})
# A firm's name begins after the last of these.
_LEAD = Pattern(
    f"(?P<region>[省县旗]|(?<![超集夜门城菜])市|(?<=..)[区镇乡村]|中国|(?<=\\d)号|(?<=..)[路街](?!桥))|{ANY_TITLE}|[^{HAN[1:-1]}a-z]"
    "|公司|[一两二三][家个间处]|简称|案涉|涉案|[在至到于的系是为从向往由把将对与及其了该某各等给被以因经让即称和去找受用开旁内里有诉]",
    finds=["与", "县"],
)
_AUSPICIOUS = set(
    GIVEN_CHARACTERS + "通达鸿宏盛隆丰源汇聚众联创诚禾惠益优旺吉泰昌腾悦润茂锐卓捷蓝绿百千"
)
_NO_NAME = Pattern(
    f"[某×*]|xx|^(?:{_TRADE}|{_FORM})+$|^(?:中国|案涉|涉案|[讼系]争|统一|国有|关联|普通|一人|[分总承发]包)$|^[该两另]|万元|^第.$",
    finds=["案涉", "食品"],
)
_NO_FIRM = Pattern(
    "监狱|医院|店面|[镇乡村]?(?:人民)?政府|[支分]行|[边农]贸|(?:小商品|批发)?市场|牌|"
    "[轿货客]车(?![修维配队])|越野车|面包车|笔记本|泡面|香烟|(?:手机|电脑|电动车|摩托车)[一两\\d]",
    finds=["监狱"],
)
_PART_OF_A_PLACE = Pattern(
    "[省市县区镇乡村路街巷]|[东西南北中]路|大[道街]|小区|社区|人民(?:法院|检察院)|律师事务所|派出所",
    finds=["路"],
)
_OF_A_FAMILY = Pattern(f"(?![{NO_SURNAME}])(?:{SURNAME})记(?![不得了着在下错清的])", finds=["周记"])
_A_BUSINESS = Pattern(f"{_TRADE}|{_FORM}|中心|[厂店行场站部馆铺社院厅室城]", finds=["食品", "厅"])
# Too many other words stand before these.
_TOO_GENERAL = Pattern(f"{_TRADE}*(?:公司|集团|银行|平台|培训学校|农场)|厂", finds=["婚庆公司"])
_BEFORE_A_FIRM = Pattern("[，。；：、\n与及的在]|公司|[厂店]", finds=["、"])
_QUOTED = Pattern('"(?P<it>[^"，。]{2,8})"$', finds={'"青禾"': "青禾"})
_NAME_LABELS = ("person", NAME_TO_MASK, "trade_name")
_LONGEST_NAME, _LONGEST_LEAD = 6, 18


class Company(NamedTuple):
    name: str  # The trade name, normalised.
    mentions: list[Passage]

    @property
    def kinds(self) -> set[str]:
        """The words that follow its trade name, such as 食品有限公司 and 公司."""
        found = (_KIND_OF_FIRM.match(each.reading.text, each.end) for each in self.mentions)
        return {match[0] if match else "" for match in found}


def companies_in(judgment: Judgment) -> list[Company]:
    whole = judgment.reading.passage()
    regions = _regions(whole)
    found = list(_learned(judgment, regions))
    found += _worded(judgment, found, regions)
    names = {name.text for name in found}
    owners = {name: name[:2] if name[:2] in names else name for name in names}
    # A name may have been taken with part of its trade, which a short form leaves out.
    starts_of_names = {
        name[:length]: owners[name] for name in names for length in range(2, len(name))
    }
    for start, end in WordMatcher(list(starts_of_names)).spans(whole.text):
        words = whole.text[start:end]
        is_short = _KIND_OF_FIRM.match(whole.text, end) or _TRADES_ONLY.match(whole.text, end)
        if is_short and words not in regions and not is_common(words):
            owners.setdefault(words, starts_of_names[words])
    for name in found:
        if short := _short_form(name):
            owners[short] = owners[name.text]
    sure, taken = {whole.text[name.start : name.end + 2] for name in found}, set[int]()
    # Any model's sight of a name there shows that an everyday word, such as 云杉, is meant so.
    seen = (e for e in (*judgment.entities, *judgment.bystanders) if e.label in _NAME_LABELS)
    named = {judgment.reading.index_span(*entity.span) for entity in seen}
    places: dict[int, tuple[int, str]] = {}  # By start: the end, and whose name it is.
    spans = WordMatcher([name for name in owners if "某" not in name]).spans(whole.text)
    for start, end in sorted(spans, key=lambda at: (at[0] - at[1], at)):
        is_sure = whole.text[start : end + 2] in sure or (start, end) in named
        if taken.isdisjoint(range(start, end)) and _is_meant(whole[start:end], is_sure, regions):
            taken.update(range(start, end))
            places[start] = end, owners[whole.text[start:end]]
    mentions = defaultdict[str, list[Passage]](list)
    for start, (end, owner) in _joined(places).items():
        mentions[owner].append(whole[start:end])
    return [Company(name, own) for name, own in mentions.items()]


def is_before_a_business(text: str, end: int) -> bool:
    """Whether words such as 餐饮店 follow what ends there."""
    return bool(_KIND_OF_FIRM.match(text, end) or _ANY_BUSINESS.match(text, end))


def is_before_a_trade(text: str, end: int) -> bool:
    """A short form may end so, but 手机 follows its owner's name too."""
    return bool(_TRADES_ONLY.match(text, end)) or is_before_a_business(text, end)


def _joined(places: Mapping[int, tuple[int, str]]) -> dict[int, tuple[int, str]]:
    """In order. Two names side by side are one, as in 青禾远帆建设集团."""
    joined: dict[int, tuple[int, str]] = {}
    last = None
    for start, (end, owner) in sorted(places.items()):
        if last is not None and joined[last][0] == start:
            joined[last] = end, joined[last][1]
        else:
            last, joined[start] = start, (end, owner)
    return joined


def _regions(whole: Passage) -> set[str]:
    return {each.text for each in whole.every(_NAMES_A_REGION)}


def _learned(judgment: Judgment, regions: Set[str]) -> Iterator[Passage]:
    """The less its surroundings look like a firm's name, the surer the model must be."""
    whole, people = judgment.reading.passage(), {p.name for p in judgment.people if p.parts}
    likely = {name.span for name in found_as("trade_name", judgment)}
    for found in found_as("trade_name", judgment, least=0):
        name = whole[found.start : found.end + _is_cut_short(found)]
        name = name[2:] if name.text[:2] in regions and len(name) > 3 else name
        is_a_business = _A_BUSINESS.search(whole.text, name.end, name.end + _LONGEST_NAME)
        signs = (found.span in likely, bool(is_a_business), not is_common(name.text))
        is_a_firm = _KIND_OF_FIRM.match(whole.text, name.end) or sum(signs) > 1
        is_other = name.text in regions | people or _NO_FIRM.match(whole.text, name.end)
        if is_a_firm and _is_a_name(name) and not is_other:
            yield name


def _is_cut_short(name: Passage) -> bool:
    """Whether one more character stands between it and the kind of firm."""
    text, end = name.reading.text, name.end
    kind = _KIND_OF_FIRM.match(text, end + 1)
    if not kind or _A_BUSINESS.match(text, end):
        return False
    return is_left_over(text, end) or ("有限" in kind[0] and not _LEAD.match(text, end))


def _worded(judgment: Judgment, learned: Sequence[Passage], regions: Set[str]) -> list[Passage]:
    """Of the parties, shops and full names in which the model saw no trade name."""
    whole, name_ends = judgment.reading.passage(), ends_of_names(judgment)
    seen = WordMatcher([name.text for name in learned])
    found = [name for name in listed_in(judgment) if not any(seen.spans(name.text))]
    seen = WordMatcher([name.text for name in (*learned, *found)])
    for firm in whole.every(_KIND_OF_FIRM):
        lead = _BEFORE_A_FIRM.split(whole.text[max(0, firm.start - _LONGEST_LEAD) : firm.start])[-1]
        if not _TOO_GENERAL.fullmatch(firm.text) and not any(seen.spans(lead + firm.text)):
            run = _run_before(firm, name_ends)
            name = _coined_in(run, regions)
            if not name and "有限" in firm.text:
                name = _after_a_region(run, regions)
            found += [name] if name else []
    families = whole.every(_OF_A_FAMILY)
    found += (name for name in families if stands_alone(whole.text, name.start, name.end))
    return [name for name in found if _is_a_name(name) and name.text not in regions]


def _after_a_region(run: Passage, regions: Set[str]) -> Passage | None:
    """There even an everyday word is a trade name, as 百姓 is in 临溪县百姓药业有限公司."""
    rest = _without_a_region(run, regions)
    is_placed = len(rest) < len(run) or run.reading.text[run.start - 1 : run.start] in "省市县区旗"
    name = _without_a_trade(rest)
    return name if is_placed and len(name) <= _LONGEST_NAME else None


def _is_a_name(name: Passage) -> bool:
    return len(name) > 1 and not _NO_NAME.search(name.text)


def listed_in(judgment: Judgment) -> Iterator[Passage]:
    """The list of parties shows where a name begins, whatever its kind of business."""
    regions = _regions(judgment.reading.passage())
    people = {m.span[0] for person in judgment.people if person.parts for m in person.mentions}
    for party in judgment.parties:
        name = judgment.reading.passage(party.name.span)
        kind = _KIND_OF_FIRM.search(name.text, 2)
        is_a_person = PERSON.fullmatch(name.text) or name.span[0] in people
        is_a_sentence = _TELLS.search(name.text) and "公司" not in name.text
        if (is_a_person and not kind) or is_a_sentence or _PUBLIC_BODY.search(name.text):
            continue
        name = name[: kind.start() if kind else len(name)]
        region = TO_THE_COUNTY.match(name.text)
        name = _without_a_region(name[region.end() if region else 0 :], regions)
        if len(name) > 1:
            yield _without_a_trade(name)


def _without_a_region(name: Passage, regions: Set[str]) -> Passage:
    """As 临溪 is in 临溪青禾食品. If nothing follows it, it is the trade name."""
    if name.text[1:3] in regions and len(name) > 4:  # After a verb of one character.
        return name[3:]
    for length in (3, 2):
        place, rest = name.text[:length], name[length:]
        if len(rest) > 1 and (place in regions or word_class(place) == "ns"):
            return rest
    return name


def _without_a_trade(name: Passage) -> Passage:
    """The shortest beginning after which only everyday words are left."""
    for length in range(2, len(name)):
        if name.text[length] == "（" or all(map(_is_everyday, _words(name.text[length:]))):
            return name[:length]
    return name


def _run_before(firm: Passage, name_ends: Set[int]) -> Passage:
    """The words that may name it."""
    whole = firm.reading.passage()
    before = whole[max(0, firm.start - _LONGEST_LEAD) : firm.start]
    if quoted := before.first(_QUOTED):
        return quoted
    if firm.text[-1] in "厂店馆行场部城" and not stands_alone(whole.text, firm.end, firm.end):
        return before[:0]
    start = before.start
    for lead in _LEAD.finditer(before.text):
        at, end = before.start + lead.start(), before.start + lead.end()
        if lead["region"] or lead[0] in "该某的了在" or stands_alone(whole.text, at, end):
            start = end
    return whole[max([start, *name_ends & {*range(start, firm.start - 1)}]) : firm.start]


def _coined_in(run: Passage, regions: Set[str]) -> Passage | None:
    words = _words(run.text)
    ends = list(accumulate(map(len, words), initial=0))
    groups = (
        run[ends[own[0]] : ends[own[-1] + 1]]
        for is_everyday, group in groupby(range(len(words)), lambda n: _is_everyday(words[n]))
        if not is_everyday and (own := list(group))
    )
    coined = [name for group in groups if len(name := _trimmed(group, regions)) > 1]
    if not coined:
        return None
    name = coined[-1]
    if len(coined) > 1 and _TRADES_ONLY.fullmatch(run.reading.text, coined[-2].end, name.start):
        name = coined[-2]
    if word_class(name.text) == "ns" and len(rest := run[name.end - run.start :]) > 1:
        name = run[name.start - run.start :][: len(name) + len(_without_a_trade(rest))]
    return name if name.text.isascii() else name[-_LONGEST_NAME:]


def _trimmed(group: Passage, regions: Set[str]) -> Passage:
    """Without a region, or the 后 ("later") of 后青禾公司."""
    if group.text in regions:
        return group[:0]
    name = _without_a_region(group, regions)
    if len(name) > 2 and _is_grammar(name.text[0]) and name.text[0] not in _AUSPICIOUS:
        return _trimmed(name[1:], regions)
    return name


def _words(text: str) -> list[str]:
    """The dictionary lacks some trades."""
    pieces = _TRADES_APART.split(text)
    return [w for n, piece in enumerate(pieces) for w in ([piece] if n % 2 else segment(piece))]


def _is_everyday(word: str) -> bool:
    if _TRADES_ONLY.fullmatch(word):
        return True
    if len(word) == 1 or word.isascii():
        return word.isdigit()
    kind, lucky = word_class(word) or "", [character in _AUSPICIOUS for character in word]
    if kind.startswith(("nr", "nz", "ns")):
        return not any(lucky) and not kind.startswith(("nr", "ns"))
    return not all(lucky) or kind.startswith(("v", "b", "d"))


def _is_grammar(character: str) -> bool:
    """A pronoun, measure word, adverb, preposition or particle."""
    return (word_class(character) or "x")[0] in "rqdpcuf"


def _short_form(name: Passage) -> str | None:
    match = _SHORT_FORM.match(name.reading.text, name.end)
    if not match or name.text in match["it"] or ANY_TITLE.match(match["it"]):
        return None
    trade = _A_TRADE.search(match["it"])
    short = match["it"][: trade.start() if trade else None]
    return short if len(short) > 1 and not is_common(short) else None


def _is_meant(name: Passage, is_sure: bool, regions: Set[str]) -> bool:
    text = name.reading.text
    if is_sure or _KIND_OF_FIRM.match(text, name.end) or _TRADES_ONLY.match(text, name.end):
        return True
    if is_common(name.text) or name.text in regions or _PART_OF_A_PLACE.match(text, name.end):
        return False
    is_of_a_firm = _KIND_OF_FIRM.search(text[name.end : name.end + 12])
    return bool(is_of_a_firm) or stands_alone(text, name.start, name.end)
