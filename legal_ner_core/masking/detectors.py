"""Find the personal details in a judgment: addresses, numbers and health."""

from collections.abc import Iterator
from typing import NamedTuple

from legal_ner_core.judgment.model import Judgment
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Span
from legal_ner_core.text.words import WordMatcher

_PROVINCES = "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼"

# Any check digit, and a digit too few or too many: a mistyped number still identifies.
ID_NUMBER = Pattern(
    r"(?<![\d_])[1-9]\d{5}_?(?:19|20)\d{2}_?\d{4}_?\d{2,4}[\dx](?![\d元])",
    finds=["99010119900315123x"],
)
NAMED_ID_NUMBER = Pattern(
    r"身份(?:证|号)[^\d，。；\n]{0,6}(?P<it>\d[\d_]{12,22}x?)",
    finds={"身份证号码990101900315123": "990101900315123"},
)
MOBILE = Pattern(
    r"(?<![\d.])(?:\+?86[_-]?)?1[3-9]\d[_-]?\d{4}[_-]?\d{4}(?![\d元])",
    finds=["19900001234"],
    ignores=["13900001234元"],
)
LANDLINE = Pattern(
    r"(?<![\d.])(?:（0\d{2,3}）|0\d{2,3}[_-])\d{7,8}(?![\d元])", finds=["0999-1234567"]
)
NAMED_PHONE = Pattern(
    r"(?:电话|手机号|传真|联系方式)[^\d，。；\n]{0,4}(?P<it>\d[\d_-]{5,15}\d)(?![\d元])",
    finds={"电话1234567": "1234567"},
)
EMAIL = Pattern(
    r"(?<![a-z\d._+-])[a-z\d._+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,4}",
    finds=["he.lan@example.com"],
)
HANDLE = Pattern(
    r'(?:微信|qq|支付宝)(?:[账帐]?号码?|[账帐]户)?[为是：（"]{0,3}(?P<it>[a-z\d][a-z\d_-]{4,29})'
    r"(?![\d.]*[余多万]?元|\d*年)",
    finds={"微信号helan000": "helan000"},
    ignores=["微信12000元"],
)
NAMED_ACCOUNT = Pattern(
    r"(?:[账帐卡]号|[账帐]户|银行卡|信用卡|存折)[^\d，。；\n]{0,5}(?P<it>\d[\d_-]{8,28}\d)(?![\d元])",
    finds={"账号为1000000001": "1000000001"},
)
CARD = Pattern(
    r"(?<![\d._a-z])(?:62|4\d|5[1-5]|95)\d{2}(?:[_-]?\d{4}){3}(?:[_-]?\d{1,3})?(?![\d元a-z])",
    finds=["6200000000000001234"],
)
PLATE = Pattern(
    rf"[{_PROVINCES}][a-z][·.-]?(?=[a-z]{{0,3}}\d)"
    r"(?:[a-z\d]{5,6}|[a-z\d]{4}[挂学警港澳])(?![a-z\d型])",
    finds=["青z·12345"],
)
ILLNESS = Pattern(
    "(?:患有|身患|[因曾]患有?+|确诊为|感染了?|诊断为)(?!的)"
    r"(?P<it>[^，。；：（）\n]{0,40}(?:[病症癌炎瘤]|障碍|结核|高血压|梗[塞死]|乙肝|梅毒|病毒))",
    finds={"因患有肺结核被取保候审": "肺结核"},
)
PREGNANCY = Pattern("(?:怀孕|怀有身孕)(?![的妇])", finds=["怀孕"], ignores=["怀孕的妇女"])

_KINDS = {
    "id_number": (ID_NUMBER, NAMED_ID_NUMBER),
    "contact": (MOBILE, LANDLINE, NAMED_PHONE, EMAIL, HANDLE),
    "account": (NAMED_ACCOUNT, CARD),
    "plate": (PLATE,),
    "health": (ILLNESS, PREGNANCY),
}

_LIVING = "(?:(?<![^，。；（\n])|[家现暂租]|居(?=住[在于地])|捕前|均)住(?:址|所地?|地)?"
_ADDRESS = Pattern(
    f"(?<!公司，)(?<!超市，)(?<!中心，)(?<!商行，)(?<![店厂局]，)(?<!公司），)"
    f"(?:{_LIVING}|家庭住址|住址|户籍(?:所在)?地址?|籍贯|出生地|生于)"
    "(?:均?[为在于系])?：?(?P<it>[^，。；：（）\n]{2,80})",
    finds={"，住临溪县柳桥路8号。": "临溪县柳桥路8号"},
    ignores=["青禾公司，住所地临溪县柳桥路8号"],
)
_PROVINCE = "[^省市县]{2,8}?(?:省|自治区|特别行政区)"
_PREFECTURE = "[^省市县区]{2,12}?(?:自治州|地区|盟)"
_CITY = "[^省市县区镇乡村路街]{1,7}?(?<![超集夜门])市(?!场)"
_DISTRICT = r"(?<![小社园校厂矿片景营舍宅])(?<![一二三四a-z\d])区"
_COUNTY = f"(?<=市).[^小社园]区|[^省市县区镇乡村路街]{{0,12}}?(?:县|旗|市(?!场)|{_DISTRICT})"
_TO_THE_COUNTY = Pattern(
    f"(?:本[省市县区])?(?:{_PROVINCE})?(?:{_PREFECTURE})?(?:{_CITY})?(?:{_COUNTY})?",
    finds={"青川省临溪市东湖区望江小区": "青川省临溪市东湖区"},
)
_BELOW_THE_COUNTY = Pattern(
    r".*(?:[镇乡村组队屯庄寨路街道巷弄里苑园区号栋幢座楼层室房湾厦寓]|单元|胡同|宿舍|\d|[*×x])",
    finds={"柳桥村二组务农": "柳桥村二组"},
)
_NARRATIVE = Pattern("的|被告|被害|期间|时", finds=["期间"])
_A_YEAR = Pattern(r"\d{4}年", finds=["1990年"])
_A_HOME = Pattern(
    "[^，。]{0,12}?(?:家[中里门内]|家$|住[处所宅房]|租房|出租[屋房])", finds=["8号贺岚家中"]
)
_A_DOOR = Pattern(r"\d[号室]", finds=["8号"])


class Detail(NamedTuple):
    span: Span
    kind: str


def details_in(judgment: Judgment) -> Iterator[Detail]:
    whole = judgment.reading.passage()
    for kind, patterns in _KINDS.items():
        yield from (Detail(found.span, kind) for each in patterns for found in whole.every(each))
    homes = list(_homes(judgment))
    yield from (Detail(home.span, "address") for home in homes)
    # The same address elsewhere, if it is exact enough to be a home.
    exact = {home.text for home in homes if len(home) > 4 and _A_DOOR.search(home.text)}
    for start, end in WordMatcher(list(exact)).spans(whole.text):
        yield Detail(whole[start:end].span, "address")


def _homes(judgment: Judgment) -> Iterator[Passage]:
    """The part of each that lies below the county."""
    reading = judgment.reading
    places = (e for e in (*judgment.bystanders, *judgment.entities) if e.label == "place")
    visited = (
        place
        for entity in places
        if _A_HOME.match(
            (place := reading.passage(entity.span)).text[-2:] + reading.after(entity.end)
        )
    )
    for address in (*reading.passage().every(_ADDRESS), *visited):
        address = address.until(_NARRATIVE)
        county = _TO_THE_COUNTY.match(address.text)
        below = _BELOW_THE_COUNTY.match(address.text, county.end() if county else 0)
        if below and len(below[0]) > 2 and not _A_YEAR.match(address.text):
            yield address.at(below)
