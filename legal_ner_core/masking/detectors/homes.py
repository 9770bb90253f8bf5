"""Home addresses, below the county. An address that may be a home is taken for one."""

from collections.abc import Iterator, Set

from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.titles import ANY_TITLE
from legal_ner_core.masking.detectors.edges import (
    NO_QUANTITY,
    after_the_last,
    ends_of_names,
    words_in,
)
from legal_ner_core.masking.detectors.learned import SURE, found_as
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import WordMatcher, segment, word_class

LIVES_AT = Pattern(
    "(?:(?:(?<![^，。；（\n])|[家现暂租居寄借同合常原均并]|捕前|案发前|一直|长期|实际|目前)住(?![院宿房宅户手])"
    "|住(?=[在于址所处]|[^，。]{1,7}[省市县]))(?:址|所地?|地|处)?"
    "|[合同]租(?=[在于])|借宿|独居|老[屋宅][在是]|[娘婆]家|落脚|栖身|寄居|定居|居所|现居|户籍(?:所在|登记)?地?址?|户口(?:所在地)?|籍贯|原籍|祖籍|老家|出生地|生于|(?:送达|收[货件]|通[讯信]|联系|家庭)地址",
    finds=["现住", "户籍所在地"],
    ignores=["住院治疗", "抓住"],
)
_LINK = Pattern(
    "(?:[、及和与][^，。]{0,4}[地址])?(?:均|分别)?(?:的?位于|的?[坐座]落于|[搬迁][到至往]|[为在于系是])?：?",
    finds=["位于", "、居住地均为"],
)

_PROVINCE = "[^省市县]{2,3}省|[^省市县]{2,6}?(?:自治区|特别行政区)|内蒙古|新疆|西藏|广西|宁夏"
_PREFECTURE = (
    "[^省市县区]{2,12}?自治州|[^省市县区]{2,4}(?:地区|盟)|[^省市县区]{2,3}州(?=.{1,3}[县市])"
)
_LIKE_XIAMEN = "[^省市县区][城门]市(?![场民部房之]|花园|广场|家园|公寓|小区)"  # But no 城市花园.
_CITY = f"{_LIKE_XIAMEN}|[^省市县区]{{1,4}}?(?<![超集夜门城菜])市(?![场民])"
_DISTRICT = r"(?<![小社园校厂矿片景营舍宅活墅属置工])(?<![一二三四五六七八九a-z\d])区"
_COUNTY = (
    f"[^省市县区]{{2,14}}?自治[县旗]|{_LIKE_XIAMEN}|[^省市县区]{{1,3}}?(?:县|(?<![城门])市(?!场))"
    "|[^省市县区红]{1,6}旗(?![舰路街村镇])"
    f"|(?<=市)[^小社]区|[^省市县区]{{2,4}}族区|(?:[^省市县区苑]{{1,3}}?|[^省市县区镇乡村路街]{{0,8}}?(?:开发|高新|工业园)){_DISTRICT}"
)
TO_THE_COUNTY = Pattern(
    f"(?:[本该同][省市县区])?(?:{_PROVINCE})?(?:{_PREFECTURE})?(?:{_CITY})?"
    f"(?:(?:(?<![县区])|(?<=自治区)|(?<=地区))(?:{_COUNTY}))?",
    finds={"青川省临溪市东湖区望江小区": "青川省临溪市东湖区", "湖南省宁乡市某镇": "湖南省宁乡市"},
)
_A_COUNTY = Pattern(
    f"..(?:自治[区州县旗]|地区|[省县]|(?<![超集夜门城菜])市(?![场民])|(?<![园苑改]){_DISTRICT})|{_LIKE_XIAMEN}|[本该][市县区]",
    finds=["临溪县", "东湖区"],
    ignores=["望江小区"],
)

_NUMBER = (
    r"(?:[a-z]?\d[\d_-]{0,9}[a-z]?|[一二三四五六七八九十百零〇]{1,5}|(?<![a-z])[a-z]|[甲乙丙丁])"
)
_DWELLING = (
    f"{_NUMBER}(?:号楼|号院|号房|号别墅|[栋幢座]|单元|室|房(?![屋产东])|"
    "(?:[村居]民)?小?组(?![织成])|[队社](?!会)|排|连(?![续带接同])|[楼层]\\d{3,4}|委(?![托员]))"
)
_NAMED = (
    "街道办?(?:事处)?|社区|小区|花园|家园|公寓|公馆|山庄|新村|新城|大厦|大院|家属[院楼区]|宿舍楼?|别墅区?|"
    "[居村牧]委会|(?:村民)?小组|村民组|大道|胡同|嘎查|苏木|[农林牧]场|兵团|雅居|华庭|名邸|"
    "(?<![老同家])乡(?!族)|(?<![乡城])镇(?![静痛压定])|(?<![农本该同全邻])村(?!民)|[屯庄寨](?![市县])组?|苑|"
    "(?<![道公马铁线一走带问思套半沿网电])路(?![过上人边面线程口段灯])|(?<![上逛沿临])街(?![头上坊])|巷"
)
_PIECE = Pattern(
    f"{_DWELLING}|{_NUMBER}(?:号(?![的牌码])|[楼层弄户门区期])|{_NAMED}",
    finds={"柳桥路8号": "路", "2单元": "2单元"},
    ignores=["道路", "农村"],
)
_TAIL = Pattern(
    r"(?:[附之]?[a-z]?\d[\d-]{0,9}+(?![年月日时点元万次人名个平.]|余)号?|[东西南北中左右][户室门头]|平?房间?(?![屋产东主])|院(?![内子里落]))*",
    finds=["3-501", "东户"],
)
# No name of a place holds one of these, so an address begins after the last.
_LEAD = Pattern(
    f"{ANY_TITLE}|{LIVES_AT}|位于|[坐座]落于?|进入|潜入|闯入|[钻溜翻住闯]进|[钻溜翻]入|[搬迁]入|前往|返回|[送寄发逃运开]往|途经|路过|经过|来到|"
    "购买了?|购置了?|购得|出售|承租了?|租赁了?|租用|租下|出租|名下|所有|共有|分割|继承|腾退|返还|查封|拍卖|抵押|"
    r"约定|记载|承诺|载明|确认|判令|要求|请求|涉案|案涉|上述|搜查|离开|搬离|地址|地点|\d[年月日时分]许?|一套|一处|[在至到于的系是为从向往沿由把将对与及其了即、\"]",
    finds={"翻窗进入": "进入"},
)
_AS_A_HOME = Pattern(
    "(?:[内的]|[^，。]{0,8}?)(?:[家屋][中里门内]|家$|[老娘婆]家|家的|家[后前楼厨客阳]|的家|自?家院|住[处所宅房户]|租[房住屋]|出租[屋房]|宿舍|老宅|宅基地|"
    "自建房|房[屋产]|卧室|[民平楼瓦]房|[竹木小]楼|窑洞|别墅|居室|院[内子落])|的?(?:[村居农牧渔]民(?!委)|人(?:$|氏)|退休|职工|居住|生活|租住)",
    finds=["贺岚家中", "村民"],
)
_A_HOME_THERE = Pattern(
    "(?:(?:[村居]民?委员?会|委会|(?<=委会))[^。，]{0,12}[，：]?[^。，]{0,8}|，)[^。，]{0,8}"
    "[该本我](?:村|屯|[小社]区)(?:[村居]民|[^。，]{0,16}(?:家[中里]|居住|住[处宅]))",
    finds=["，闯入该村村民", "村民委员会证明，邵青系该村村民"],
)
_OF_A_HOME = Pattern(
    "住|家中|[娘婆]家|房间|家[在位]|[搬迁][至到入往]|房[屋产子]|宅|承租|租[赁用下]|购[买置得]|名下|入[户室]",
    finds=["承租"],
)
_A_SEAT = Pattern(
    "(?:住所地?|(?:经营|营业|办公|注册)(?:场所|地址?|地点))[^，。；住\n]{0,50}$",
    finds=["住所地："],
)
_A_BODY = Pattern(
    "公司|集团|银行|超市|中心|政府|[大中小]学|..[厂店院局会所社行部场站馆校处厅园队][，。（\n]",
    finds=["公司"],
)
_A_PERSON = Pattern("，[男女]，|出生|[日月]生|.族，", finds=["，男，"])
_OUTDOORS = Pattern(
    "的?(?:[东西南北]?门[前口外]|附近|路[段口边]|对面|[东西南北][侧边]|旁|前|处|段|与|交[叉汇]|"
    "[^，。的]{0,8}?(?:公司|[店厂馆吧站]|[银商车]行|(?<![现当在到])场|工地|脚手架|超市|医院|学校|[中小]学|中心|派出所|委员?会|政府|仓库|门[面市]|商铺))",
    finds=["门前", "晨光网吧"],
)
_A_BUILDING = Pattern(f"{_PIECE}|[小棚木]屋|窑洞", finds=["小屋"])
_IS_NAMED = Pattern(_NAMED, finds=["小区"])
_IS_A_PLACE = Pattern(f"{_PIECE}|[^市区]{{5}}$", finds=["8号"])
_IS_A_DWELLING = Pattern(_DWELLING, finds=["3栋", "二组"])
_IS_INDOORS = Pattern(r"[栋幢]|单元|\d[室房]|号[楼院房]|[a-z\d][座楼层]\d", finds=["单元"])
_A_ROOM = Pattern(r"\d[室房]$", finds={"501室": "1室"})
_A_DOOR = Pattern(
    f"[路街巷弄道村同组屯庄寨里苑园区院舍寓湾坊围][东西南北中]?{_NUMBER}号", finds=["路8号"]
)
_AN_ESTATE = Pattern(
    f"{HAN}{{2}}(?:小区|花园|家园|公寓|公馆|山庄|雅居|华庭|名邸|苑|村|屯|寨|嘎查|家属|宿舍|胡同|巷)",
    finds=["望江小区"],
)
_NARRATIVE = Pattern(
    f"{ANY_TITLE}|的|期间|时$|务[农工]|无业|[因系与]|[至到]今|居住|生活|多年|家[中里]|公民身份|身份证|联系|电话|[，。；：（）\n]",
    finds=["期间", "务农"],
)
_OF_A_PLACE = Pattern(f"的(?:(?!{_NARRATIVE}).)+", finds={"山脚下的石门寺村": "的石门寺村"})
_LAST_WORDS = Pattern(
    f"(?:(?!{_LEAD}|家中|家里|时|门[前口外]|住宿){HAN}){{1,6}}?(?=[，。；）]|的地址)",
    finds={"东头，": "东头"},
)
_A_NEIGHBOUR = Pattern(
    r"(?:楼[上下]|隔壁|对门|门牌号?[为是]?)的?(?P<it>\d{1,4}号|\d{3,4}|\d{1,2}[a-h](?![a-z]))(?![\d元年室房])",
    finds={"住其楼上502，": "502"},
)
_DOORS = Pattern(  # Building and door, of one home or several.
    r"(?<![a-z\d-])(?:\d\d?-\d{3,4}[、和及]?){1,9}(?=[两二三四五]?户|室|号?房|住[户宅])",
    finds={"7-302、9-101两户": "7-302、9-101"},
)
_A_FLAT = Pattern(  # Building, stair and door.
    r"(?<![a-z\d-])\d\d?-\d\d?-\d{3,4}(?![\d-])[号室]?", finds=["8-2-1101"], ignores=["2018-01-24"]
)
_BEFORE_ITS_NUMBERS = Pattern(
    rf"(?:^|(?<=[镇乡道号]))(?:(?![镇乡道号]){HAN}){{3,8}}(?=[a-z]?\d+[号栋幢座门弄])",
    finds={"青石镇望江华府3栋": "望江华府"},
)
_ITS_DOOR = Pattern(r"(?<!\d)(?:\d{3,4}(?=[室房户]?$)|\d{1,4}号$)", finds={"3-1503室": "1503"})
_A_DOOR_ALONE = Pattern(
    rf"(?<![a-z\d月第._-])(?:\d{{1,4}}号(?![楼线证车机])|\d{{3,4}}{NO_QUANTITY}(?=[的室房门内，。]|$))",
    finds={"敲开1503的房门": "1503", "爬入13号": "13号"},
    ignores=["5月13号", "1503元"],
)
_THE_HOME_THERE = Pattern("的?那?一?套?(?:房[屋产子]|住[宅房处所]|家[中里]?)", finds=["的房屋"])
_SITE_OF_A_HOME = Pattern(
    "(?:位于|[坐座]落[于在]?)(?P<it>[^，。；：（）\n的某×]{3,30}?)的(?:自己)?(?:家[中里]|住[处宅房]|[出所]租[屋房]|租住)",
    finds={"位于望江华府的家中": "望江华府"},
)
_UNSAID = Pattern(
    r"\d{4}年|不详|同上|[某×x*]*$|[人内]$|[城辖市社小]区$|境内", finds=["1990年", "不详"]
)
_BREAK = Pattern("[，。；：（）\n《》]", finds=["，"])
_LONGEST_ADDRESS, _LONGEST_NAME, _LONGEST_REGION, _MOST_CLAUSES = 80, 8, 30, 6


def homes_in(judgment: Judgment) -> Iterator[Passage]:
    whole = judgment.reading.passage()
    name_ends = ends_of_names(judgment)
    addresses = [each for clause in whole.split(_BREAK) for each in _addresses(clause, name_ends)]
    addresses += _places(judgment)
    learned = list(_learned(judgment))
    starts = {home.start for home in found_as("home_address", judgment, SURE)}
    worded = (_to_its_end(below) for start, below in addresses if _is_a_home(start, below))
    homes = [*learned, *introduced_homes(whole), *(_from_its_start(h, starts) for h in worded)]
    homes = [home[:-1] if whole.text.startswith("房屋", home.end - 1) else home for home in homes]
    yield from (*homes, *whole.every(_A_NEIGHBOUR), *whole.every(_DOORS))
    yield from filter(None, map(below_the_county, whole.every(_SITE_OF_A_HOME)))
    yield from map(_back_to_the_county, (*learned, *whole.every(_A_FLAT)))
    # A home again, where nothing says that it is one.
    exact = {home.text for home in homes if len(home) > 4 and _A_DOOR.search(home.text)}
    yield from (whole[start:end] for start, end in WordMatcher(list(exact)).spans(whole.text))
    # Its estate alone, as in 腾退望江华府的房屋.
    estates = {name.text for home in homes for name in home.every(_BEFORE_ITS_NUMBERS)}
    for start, end in WordMatcher(list(estates)).spans(whole.text):
        if _THE_HOME_THERE.match(whole.text, end):
            yield whole[start:end]
    # Its door alone, as in 敲开1503的房门.
    doors = {door.text for home in homes if (door := home.first(_ITS_DOOR))}
    yield from (number for number in whole.every(_A_DOOR_ALONE) if number.text in doors)


def _back_to_the_county(home: Passage) -> Passage:
    """Only the name of a place can stand between the two, unless it holds a word that tells."""
    whole = home.reading.passage()
    counties = list(whole[max(0, home.start - _LONGEST_REGION) : home.start].every(_A_COUNTY))
    start = below_the_county(whole[counties[-1].start : home.end]).start if counties else home.start
    gap = whole[min(start, home.start) : home.start]
    is_told = _LEAD.search(gap.text) or _BREAK.search(gap.text) or _has_a_verb(gap.text)
    return home if is_told or len(gap) > _LONGEST_NAME else whole[gap.start : home.end]


def _has_a_verb(text: str) -> bool:
    return any(len(w) > 1 and (word_class(w) or "").startswith("v") for w in segment(text))


def _learned(judgment: Judgment) -> Iterator[Passage]:
    sure = {home.span for home in found_as("home_address", judgment, SURE)}
    for found in found_as("home_address", judgment):
        home = found[found.text.rfind("（") + 1 :] if "）" not in found.text else found
        home = below_the_county(home) if _A_COUNTY.search(home.text) else home
        is_shaped = any(each.search(home.text) for each in (_IS_NAMED, _IS_A_DWELLING, _A_FLAT))
        is_public = _OUTDOORS.match(home.reading.after(home.span[1]))
        is_a_home = found.span in sure or (is_shaped and not is_public)
        if is_a_home and len(home) > 2 and not (_is_a_seat(found) or _UNSAID.match(home.text)):
            yield home


def _from_its_start(home: Passage, starts: Set[int]) -> Passage:
    """Where the model is sure that it starts later, unless that would leave a piece of it."""
    start = min(starts & {*range(home.start, home.end)}, default=home.start) - home.start
    return home if _IS_A_PLACE.search(home.text[:start].rpartition("县")[2]) else home[start:]


def introduced_homes(whole: Passage) -> Iterator[Passage]:
    """After a word such as 住, even a name of no known shape is an address."""
    for cue in whole.every(LIVES_AT):
        link = _LINK.match(whole.text, cue.end)
        assert link
        if _is_a_seat(whole[link.end() : link.end()]):
            continue
        rest = whole[link.end() : link.end() + _LONGEST_ADDRESS].until(_BREAK)
        below = below_the_county(rest)
        told = below[2:].until(_NARRATIVE)
        if (joined := _OF_A_PLACE.match(below.text, len(told) + 2)) and _A_BUILDING.search(
            joined[0]
        ):
            told = below[2 : joined.end()]
        below = below[: len(told) + 2] if not _NARRATIVE.match(below.text) else below[:0]
        pieces = list(below.every(_A_BUILDING))
        if len(pieces) and len(below) - (end := _end_of(below, pieces[-1]) - below.start) > 4:
            below = below[:end]
        is_an_address = pieces or below.start > rest.start
        if is_an_address and len(below) > 1 and not _UNSAID.match(below.text):
            yield below
        if is_an_address and below.end == rest.end:
            yield from _after_commas(whole, rest.end)


def _after_commas(whole: Passage, at: int) -> Iterator[Passage]:
    """Some typists part the pieces of an address, as in 临溪县，青石镇，柳桥村."""
    for _ in range(_MOST_CLAUSES):
        clause = whole[at + 1 : at + _LONGEST_ADDRESS].until(_BREAK)
        pieces = list(clause.every(_PIECE))
        is_told = _NARRATIVE.search(clause.text) or any(words_in(clause, _LEAD))
        is_whole = pieces and _end_of(clause, pieces[-1]) == clause.end
        is_a_region = TO_THE_COUNTY.fullmatch(clause.text)
        if whole.text[at : at + 1] != "，" or is_told or not (is_whole or is_a_region):
            return
        yield from filter(None, [below_the_county(clause)])
        at = clause.end


def _addresses(clause: Passage, name_ends: Set[int]) -> Iterator[tuple[int, Passage]]:
    """Where each begins, and its part below the county. Its pieces follow closely on each other."""
    text, chains = clause.reading.text, list[list[Passage]]()
    for piece in clause.every(_PIECE):
        gap = text[chains[-1][-1].end : piece.start] if chains else ""
        if chains and len(gap) <= _LONGEST_NAME and not _LEAD.search(gap):
            chains[-1].append(piece)
        else:
            chains.append([piece])
    whole = clause.reading.passage()
    for first, *others in chains:
        before = whole[max(clause.start, first.start - _LONGEST_REGION) : first.start]
        # A road may bear a person's name.
        names = {at for at in range(before.start, first.start - 1) if at in name_ends}
        start = after_the_last(_LEAD, before, names)
        address = whole[start : _end_of(clause, (others or [first])[-1])]
        county = address[: first.start - start + 3].first(_A_COUNTY)
        address = whole[
            county.start if county else max(start, first.start - _LONGEST_NAME) : address.end
        ]
        below = below_the_county(address)
        if len(below) > 2 and below.text.strip("某×x*镇乡村"):
            yield start, below


def _places(judgment: Judgment) -> Iterator[tuple[int, Passage]]:
    """Those that a model found, which may have any shape."""
    for entity in (*judgment.bystanders, *judgment.entities):
        if entity.label == "place":
            place = judgment.reading.passage(entity.span)
            below = below_the_county(place.until(_NARRATIVE))
            if len(below) > 2 and not _OUTDOORS.search(below.text[-3:]):
                yield place.start, below


def _end_of(within: Passage, last: Passage) -> int:
    tail = _TAIL.match(within.text, last.end - within.start)
    assert tail
    return within.start + tail.end()


def _to_its_end(home: Passage) -> Passage:
    """A few words that are left of its clause are part of it, unless they tell of something."""
    rest = _LAST_WORDS.match(home.reading.text, home.end)
    if not rest or _AS_A_HOME.fullmatch(rest[0].removesuffix("院内")):
        return home
    is_told = _has_a_verb(rest[0])
    return home if is_told or len(rest[0]) < 2 else home.reading.passage()[home.start : rest.end()]


def below_the_county(address: Passage) -> Passage:
    county = TO_THE_COUNTY.match(address.text)
    return address[county.end() if county else 0 :]


def _is_a_home(start: int, below: Passage) -> bool:
    reading = below.reading
    opening = reading.passage()[start:start]
    before, after = reading.before(opening.span[0]), reading.after(below.span[1])
    if _is_a_seat(below) or (before.endswith("第") or below.text.startswith("第")):
        return False
    is_one_of_several = _IS_A_DWELLING.search(below.text) and len(list(below.every(_PIECE))) > 1
    is_numbered = is_one_of_several or _IS_INDOORS.search(below.text) or _A_DOOR.search(below.text)
    is_a_place = is_numbered or below.start > start or _AN_ESTATE.search(below.text)
    if _AS_A_HOME.match(after) or _A_HOME_THERE.match(reading.text, below.end):
        return bool(is_a_place)
    if _OUTDOORS.match(after) and not _A_ROOM.search(below.text):
        return len(list(below.every(_IS_INDOORS))) > 1
    return bool(is_numbered or (is_a_place and _OF_A_HOME.search(before[-8:])))


def _is_a_seat(opening: Passage) -> bool:
    """Of a company or another body. A person may have a 住所地 too."""
    before = opening.reading.text[max(0, opening.start - 2 * _LONGEST_ADDRESS) : opening.start]
    cue = _A_SEAT.search(before)
    entry = ANY_TITLE.split(before[: cue.start()])[-1] if cue else ""
    is_a_body = _A_BODY.search(entry) or (cue and not cue[0].startswith("住"))
    return bool(is_a_body) and not _A_PERSON.search(entry)
