"""The trade names of companies and shops: 青禾 in 临溪县青禾食品有限公司 and in 青禾公司."""

from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import accumulate, groupby
from typing import NamedTuple

from legal_ner_core.judgment.entries import PERSON
from legal_ner_core.judgment.introductions import NO_SURNAME, is_common
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.titles import ANY_TITLE
from legal_ner_core.masking.detectors.edges import ends_of_names
from legal_ner_core.masking.detectors.homes import TO_THE_COUNTY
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
_TRADES_APART = Pattern(f"({_TRADE})", finds=["食品"])
_SHORT_FORM = Pattern(
    '[^，。（]{0,16}（(?:以下|下文?)?(?:均?[简统]称为?|称)：?"?(?P<it>[^（）《"，。、]{2,16})',
    finds={"有限公司（以下简称青禾公司）": "青禾公司"},
)
_PUBLIC_BODY = Pattern(
    "(?:[法察医]院|[局厅委所处队]|政府|委员会|[村居]委会|小组|[大中小]学|学[校院]|幼儿园|协会|海关|管理中心|卫生院)$",
    finds=["政府"],
)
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
    f"^{_TRADE}$|[小社校厂景]区|[单个私国]|[人家方级类型案款权元]$|[一两二三几多数][家个间]|股东|集团|同行|目标|空壳|皮包|正规|合法|普通|一般|不同|学校|医院|车站|"
    "网[上点]|实体|名义|责任|项目|部门|行为|情况|内容|证据|合同|协议|规定|系统",
    finds=["小区", "空壳"],
)
_GENERAL = Pattern("关联|万元|小卖|^[另并均]", finds=["关联"])
_PART_OF_A_PLACE = Pattern(
    "[省市县区镇乡村路街巷]|大道|小区|社区|人民(?:法院|检察院)|律师事务所|派出所", finds=["路"]
)
_OF_A_FAMILY = Pattern(f"(?![{NO_SURNAME}])(?:{SURNAME})记(?![不得了着在下错清的])", finds=["周记"])
_PLACES = ("place", "organization")
_A_SHOP = Pattern("(?:[店市馆吧咖楼房社栈厅所]|ktv)$", finds={"药房": "房"})
_QUOTED = Pattern('"(?P<it>[^"，。]{2,8})"$', finds={'"青禾"': "青禾"})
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
    regions = {each.text for each in whole.every(_NAMES_A_REGION)}
    name_ends = ends_of_names(judgment)
    found = list(_listed(judgment, regions))
    places = (e for e in (*judgment.bystanders, *judgment.entities) if e.label in _PLACES)
    starts = {end: start for start, end in (judgment.reading.index_span(*e.span) for e in places)}
    firms = [
        (firm, *_run_before(firm, name_ends, starts.get(firm.end)))
        for firm in whole.every(_KIND_OF_FIRM)
    ]
    for is_in_full in (True, False):  # A full name settles the short forms that hold it.
        known = WordMatcher([name.text for name in found])
        for firm, run, is_placed in firms:
            if ("有限" in firm.text) == is_in_full and not any(known.spans(run.text)):
                found += filter(None, [_name_in(run, firm.text, is_placed, regions)])
    found += (
        name for name in whole.every(_OF_A_FAMILY) if stands_alone(whole.text, name.start, name.end)
    )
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
    mentions = defaultdict[str, list[Passage]](list)
    spans = WordMatcher([name for name in owners if "某" not in name]).spans(whole.text)
    for start, end in sorted(spans, key=lambda at: (at[0] - at[1], at)):
        if taken.isdisjoint(range(start, end)) and _is_meant(
            whole[start:end], whole.text[start : end + 2] in sure, regions
        ):
            taken.update(range(start, end))
            mentions[owners[whole.text[start:end]]].append(whole[start:end])
    companies = (
        Company(name, sorted(own, key=lambda m: m.start)) for name, own in mentions.items()
    )
    return sorted(companies, key=lambda company: company.mentions[0].start)


def _listed(judgment: Judgment, regions: Set[str]) -> Iterator[Passage]:
    """The list of parties shows where a name begins, whatever its kind of business."""
    for party in judgment.parties:
        name = judgment.reading.passage(party.name.span)
        is_a_person = PERSON.fullmatch(name.text) and not _KIND_OF_FIRM.search(name.text, 2)
        if is_a_person or _PUBLIC_BODY.search(name.text):
            continue
        kind = _KIND_OF_FIRM.search(name.text, 2)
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


def _run_before(firm: Passage, name_ends: Set[int], place: int | None) -> tuple[Passage, bool]:
    """The words that may name it, and whether a place, a title or a quote leads to them."""
    whole = firm.reading.passage()
    before = whole[max(0, firm.start - _LONGEST_LEAD) if place is None else place : firm.start]
    if quoted := before.first(_QUOTED):
        return quoted, True
    if firm.text[-1] in "厂店馆行场部城" and not stands_alone(whole.text, firm.end, firm.end):
        return before[:0], False
    start, is_placed = before.start, place is not None
    for lead in _LEAD.finditer(before.text):
        at, end = before.start + lead.start(), before.start + lead.end()
        if lead[0] in "和有" and end == firm.start == start + 2:  # As in 三和 and 大有.
            continue
        if lead["region"] or lead[0] in "该某的了在" or stands_alone(whole.text, at, end):
            start, is_placed = (
                end,
                place is not None or bool(lead["region"] or ANY_TITLE.fullmatch(lead[0])),
            )
    start = max([start, *(at for at in range(start, firm.start - 1) if at in name_ends)])
    is_a_branch = before.text[-1:] in ("分", "支", "总", "子", "母")
    run = whole[firm.start if is_a_branch else start : firm.start]
    return run, is_placed


def _name_in(run: Passage, kind: str, is_placed: bool, regions: Set[str]) -> Passage | None:
    """A trade name is coined, so it is mostly what the dictionary's everyday words leave over."""
    name = _coined_in(run, regions)
    if name is None:
        name = _everyday_name_in(run, kind, is_placed, regions)
    elif not (is_placed or "有限" in kind):
        is_lucky = not _AUSPICIOUS.isdisjoint(name.text)
        is_all = len(name) == len(run) and not any(map(_is_grammar, name.text))
        name = name if is_lucky or is_all or _A_SHOP.search(kind) else None
    is_a_name = name and len(name) > 1 and name.text not in regions
    return name if name and is_a_name and not _GENERAL.search(name.text) else None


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


def _everyday_name_in(
    run: Passage, kind: str, is_placed: bool, regions: Set[str]
) -> Passage | None:
    """Such as 百姓 in 百姓大药房, but not the verb of 进入超市."""
    rest, is_in_full = _without_a_region(run, regions), "有限" in kind
    is_placed = is_placed or len(rest) < len(run)
    is_general = kind in ("公司", "集团", "银行", "平台") or (kind == "厂" and not is_placed)
    if not rest or (is_general and not _AUSPICIOUS.issuperset(rest.text)):
        return None
    is_all = is_placed or len(rest) < 4 or (is_in_full and len(rest) <= _LONGEST_NAME)
    name = _without_a_trade(rest) if is_all else rest[-len(_words(rest.text)[-1]) :]
    first = word_class(_words(name.text)[0]) or "n"
    is_named = (
        (is_placed and is_in_full)
        or _AUSPICIOUS.issuperset(name.text)
        or first[0] not in "vpcrfstqu"
    )
    is_short = len(name) <= _LONGEST_NAME
    return name if is_named and is_short and not _NO_NAME.search(name.text) else None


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
