"""The plates of vehicles and the numbers of boats, and the short forms by which they recur."""

from collections.abc import Iterable, Iterator

from legal_ner_core.masking.detectors.edges import NO_QUANTITY
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

LABELS = "车牌照?|号牌|牌照|牌号|车号|(?:备案|防盗)(?:登记|编)?号|[绿蓝黄白临]牌|船[名舷]?号"

_PROVINCE = "[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼]"
_USE = r"(?:挂(?![靠在车])|[学警港澳领使试超临](?=[号牌，。、）\"]|$))"
_SERIAL = (
    r"[a-z][_·.•-]{0,2}(?=[a-z]{0,5}\d)"
    rf"(?:[a-z\d]{{4}}[挂学警港澳领]|[a-z\d]{{5,6}}(?![a-z\d型]){_USE}?)"
)
_VEHICLE = (
    "(?:[小中大轻重微]型|普通|[二两三正]轮|[黑白红蓝灰银]色|电[动瓶]|[轿货客挂汽警]?车|摩托|助力|半挂|牵引|"
    "出租|面包|越野|自卸|罐[车式]|教练|拖拉机|农用)"
)
# A town's name may stand before the number, but these words are no part of one.
_TOWN = f"(?:(?![的驶驾骑乘坐辆挂号为是牌码型色与和及将把被在了有对用于车]){HAN}){{0,4}}"

_STANDARD = Pattern(
    rf"(?:(?<=[的驶])(?![的驶]){HAN}|(?<=（){HAN}(?!{_PROVINCE}))?(?:{_PROVINCE}[_·]?{_SERIAL}|(?![号为是牌码型的驶]){HAN}"
    rf"(?=[a-z]·|[a-z\d]{{6,7}}挂?(?:号|[^，。]{{0,10}}车|）)){_SERIAL})",
    finds=["青z·12345", "青z12345临"],
)
_LABELLED = Pattern(
    rf'(?:{LABELS})(?:号码?)?(?:的?(?:[后末前][三四五几]位|尾[号数]))?(?:好像|大概|分别)?[为是系：（"]{{0,3}}+'
    rf"(?P<it>{HAN}{{0,5}}[·-]?[a-z\d][a-z\d·_-]{{2,9}}+{_USE}?){NO_QUANTITY}",
    finds={"号牌为临溪000001的": "临溪000001", "车牌后三位是001": "001"},
    ignores=["车牌2019年"],
)
_BEFORE_ITS_VEHICLE = Pattern(
    rf"(?P<it>(?:(?<=[的驶骑辆与和及、，（]){_TOWN})?[·-]?(?<![a-z\d.])(?<![a-z][·-])"
    rf"(?!(?<={_PROVINCE})[a-z])(?=[a-z]{{0,3}}\d)[a-z\d]{{5,8}})"
    rf"(?:号牌?|牌[号照])的?(?:{HAN}{{2,3}}牌)?(?!车[位库间]|车辆?[买购销鉴保登租转]){_VEHICLE}",
    finds={"与临溪0a001号电动车": "临溪0a001"},
    ignores=["b1001号车位", "与前方青z12345号轿车"],
)
_AFTER_ITS_VEHICLE = Pattern(
    rf"(?:电[动瓶]|摩托|[三二两]轮|自行|助力)车(?:一辆)?(?:（|[，（]?编号[为是：]?)"
    rf"(?P<it>(?:(?![号值价款]){HAN}){{0,3}}[·_-]?[a-z]{{0,3}}[·-]?\d{{5,8}})(?=号?[），。])",
    finds={"电动车（临溪000001）": "临溪000001"},
    ignores=["电动车（价值12000）"],
)
_OF_A_BICYCLE = Pattern(
    rf"(?:驾驶|骑行?|挂|[的辆])(?P<it>(?:(?!的){HAN}){{0,4}}[·-]?[a-z]?\d{{5,8}})号?牌?[^，。\d元]{{0,5}}(?:电[动瓶]|摩托)",
    finds={"骑临溪000001号电动自行车": "临溪000001"},
)
_OF_A_TRACTOR = Pattern(
    rf"(?:{_PROVINCE}|黑龙江|内蒙古|[河湖][南北]|[山广][东西]|[江陕]西|江苏|浙江|安徽|福建|四川|贵州|云南|甘肃|"
    rf"青海|辽宁|吉林|海南|宁夏|新疆|西藏|北京|天津|上海|重庆)\d\d(?:[·_-][a-z\d]|[a-z])\d{{4}}(?![\d元])",
    finds=["皖99-00001", "皖99a0001"],
)
_OF_THE_STATE = Pattern(
    rf"wj[·_-]?(?:{_PROVINCE}|\d\d)?[·_-]?[a-z\d]{{5}}(?![a-z\d])|使\d{{3}}·\d{{3}}|\d{{3}}·?\d{{3}}使(?=号)",
    finds=["wj青00001", "使000·001"],
)
_OF_A_BOAT = Pattern(
    rf"{_PROVINCE}{HAN}{{1,3}}?(?:渔[运养]?|[货拖驳])\d{{3,5}}{NO_QUANTITY}"
    r'(?="?[号轮船]|"?[渔货拖驳][船轮])',
    finds={"青临渔00001号": "青临渔00001"},
    ignores=["新进的货3000件"],
)
PATTERNS = (
    _STANDARD,
    _LABELLED,
    _BEFORE_ITS_VEHICLE,
    _AFTER_ITS_VEHICLE,
    _OF_A_BICYCLE,
    _OF_A_TRACTOR,
    _OF_THE_STATE,
    _OF_A_BOAT,
)

_NO_SERIAL = Pattern(r"[^a-z\d]", finds=["·"])
_A_RUN = Pattern(
    rf"(?:{_PROVINCE}(?=[a-z]))?(?<![a-z\d.])[a-z\d]{{3,8}}+(?!\.\d)", finds={"将0a001车": "0a001"}
)
_SAYS_A_VEHICLE = Pattern(
    f'"?挂?号?"?(?:[的那这该]辆?)?(?:{_VEHICLE}|[船轮]|渔船|司机|驾驶[员人])|挂|[、和与及]\\d{{3,5}}号?两?车',
    finds=["号车", "那辆货车"],
)
_AFTER_A_VEHICLE = Pattern('(?:车（?|尾[号数][为是]?|简称|"|驾驶|[开乘坐]着?)$', finds=["车"])
_A_MEASURE = Pattern(
    "[余多万]*(?:[元年月日克米次吨斤辆台件个人]|公[里斤]|千[米克]|平方|%)", finds=["公里"]
)


def short_forms_of(plates: Iterable[Passage], whole: Passage) -> Iterator[Passage]:
    """青Z1A001 may later be 1A001 or 001号车. Digits alone must be said of a vehicle."""
    serials = {_NO_SERIAL.sub("", plate.text) for plate in plates}
    endings = {serial[start:] for serial in serials for start in range(len(serial))}
    text = whole.text
    for run in whole.every(_A_RUN) if endings else ():
        serial = _NO_SERIAL.sub("", run.text)
        if serial in endings and not _A_MEASURE.match(text, run.end):
            is_led = _AFTER_A_VEHICLE.search(text, max(0, run.start - 4), run.start)
            if is_led or not serial.isdecimal() or _SAYS_A_VEHICLE.match(text, run.end):
                yield run
