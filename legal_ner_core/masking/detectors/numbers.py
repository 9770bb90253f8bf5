"""Numbers that identify someone. No check digit is tested, since a mistyped number does too."""

from collections.abc import Iterable, Iterator

from legal_ner_core.masking.detectors import plates
from legal_ner_core.masking.detectors.edges import NO_QUANTITY
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage, Span
from legal_ner_core.text.words import WordMatcher

_SPELT = "[零〇一二三四五六七八九幺]"
_CODE = (
    rf"(?:[+a-z\d](?:[a-z\d*×]|[_.·/-]{{1,2}}(?=[a-z\d])){{4,40}}+(?:（[a-z\d]）)?{NO_QUANTITY}"
    rf"|{_SPELT}(?:-?{_SPELT}){{5,19}})"
)
_LINK = (
    '(?:号码|编?号)?(?:的?[后末前][四五六八]位)?(?:分别|均|后?变更|[绑设]定?)?[为是系：（"]{0,3}'
)


def _after(labels: str, finds: dict[str, str], ignores: tuple[str, ...] = ()) -> Pattern:
    return Pattern(f"(?:{labels}){_LINK}(?![a-z]+[账帐]号)(?P<it>{_CODE})", finds, ignores)


ID_LABELS = (
    "身份(?:证件?|号)|[证执护]照|证件|(?:通行|驾驶|行驶|居住|居留|暂住|残疾人?|军官|士兵|结婚|离婚|资格|"
    "台胞|回乡|医学|出生|房产|产权|有权|使用|不动产权?|经营权|登记)证[书明]?|[社医]保卡?|社会保障卡?|"
    "车架|发动机|电机|整车编码|钢印|识别代[号码]|识别码|vin码?|imei[码号]?|串号|档案|居留许可|证（(?=编?号)|学号|学籍|证号|证字号|住院号|病案号|"
    "(?:门诊|病历|就诊|准考证|序列|(?<![加施])工)号|(?:整机|出厂|机身|底盘)编?[号码]|驾照"
)
CONTACT_LABELS = (
    "电话|手机号|座机|传真|联系方式|号码|邮箱|微信|qq|支付宝|抖音|快手|微博|小红书|陌陌|探探|闲鱼|淘宝|"
    "钉钉|旺旺|telegram|whatsapp|用户名|(?<![a-z])u?id|拨打|致电|"
    "(?:直播间?|[鱼牙播]房间|视频|公众|游戏|会员|yy|[短小]|vx|wx)号|skype|facebook|推特|脸书"
)
ACCOUNT_LABELS = "[账帐卡]号|[账帐]户|(?:银行|信用|借记|储蓄|[工农建中]行)卡|存[折单]（?|户号"

ID_NUMBER = Pattern(
    r"(?<![\d_])(?:(?<![a-z])[a-z])?[1-9]\d{5}[_-]?(?:(?:19|20)\d{2}[_-]?\d{4}[_-]?\d{2,4}[\dx]|\d\d[01]\d[0-3]\d{4})(?![\d元])",
    finds=["99010119900315123x", "990101900315123", "990101-19900315-123x"],
)
NAMED_ID = _after(ID_LABELS, {"护照号码e00000001": "e00000001", "车架号：lxx00000a1": "lxx00000a1"})
BEFORE_ITS_LABEL = Pattern(
    f"(?<![a-z\\d])(?![a-z]+[的号])(?P<it>{_CODE})号?的?{HAN}{{0,6}}?(?:护照|通行证|身份证|驾驶证)",
    finds={"e00000001号护照": "e00000001"},
)
FRAME = Pattern(
    r"(?<![a-z\d])(?=[a-z])(?=[a-z]{0,12}\d)[a-z\d]{12}\d{5}(?![a-z\d])",
    finds=["lxx00000000000001"],
)
TITLE_CERTIFICATE = Pattern(
    rf"(?:{HAN}（\d{{4}}）{HAN}{{0,10}}?(?:不动产(?:权|证明)|经营权证?)|{HAN}{{1,2}}房地?[权产他]?证{HAN}{{0,6}}?"
    rf"|(?:{HAN}[国集][用建]|{HAN}?林证字)（\d{{4}}）字?)第?[a-z\d_-]{{3,20}}号",
    finds=["青（2020）临溪县不动产权第0000001号", "临房权证城区字第000001号"],
)
NAMED_CERTIFICATE = Pattern(
    rf"证(?:书?编?号|字号)(?:码?[为是：]){{0,2}}(?P<it>{HAN}[^，。；：\n]{{0,24}}?\d{{3,}}(?:-\d+)*号)",
    finds={"证号为临林证字第0001号": "临林证字第0001号"},
)
MOBILE = Pattern(
    r"(?<![\d.a-z])(?:\+?86[_-]?)?1[3-9]\d[_-]?\d{4}[_-]?\d{4}(?![\d元@])",
    finds=["19900001234"],
    ignores=["13900001234元"],
)
LANDLINE = Pattern(
    r"(?<![\d.])(?:（0\d{2,3}）|0\d{2,3}[_-])\d{3,4}[_-]?\d{4}(?:转\d{1,5}+)?(?![\d元])"
    r"|\+\d[\d_-]{7,18}\d",
    finds=["0999-1234567", "+1_555_000_0000"],
)
SPELT_NUMBER = Pattern(f"{_SPELT}{{7,20}}(?![年月])", finds=["一三九零零零零零零零零"])
EMAIL = Pattern(
    r"(?<![a-z\d._+-])[a-z\d._+-]{1,64}[@#][a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,4}",
    finds=["he.lan@example.com"],
)
NAMED_CONTACT = _after(
    f"(?:{CONTACT_LABELS})(?:[账帐][号户])?@?",
    {"抖音号helan_000": "helan_000", "电话1234567": "1234567"},
    ("微信12000元", "微信2019年"),
)
SCREEN_NAME = Pattern(
    "(?:微信|qq|抖音|快手|微博|小红书|陌陌|闲鱼|淘宝|支付宝|游戏)上?（?(?:[账帐]?号|[账帐]户|用户名?|昵称|网名)?名?(?:叫做?|[为是：])?"
    '"(?P<it>[^"，。\n]{2,20})"',
    finds={'抖音账号"岚岚爱吃"': "岚岚爱吃"},
)
UNQUOTED_SCREEN_NAME = Pattern(
    "(?:(?:微信|qq|抖音|快手|微博|小红书|陌陌|闲鱼|淘宝|游戏)(?:名字?|昵称)|网名)(?:叫做?|[为是])"
    '(?P<it>[^"，。；：、（）\n]{5,10}?)(?=的?(?:人|[男女]子|网友)|[，。；）])',
    finds={"网名叫山那边的云，": "山那边的云"},
)
SOMEONE_ONLINE = Pattern(
    '(?:叫做?|名为|备注[为成]?)"(?P<it>[^"，。\n]{2,20})"的(?:人|[男女]子|[网好群]友|用户|主播|微信|[账帐]号)',
    finds={'一个叫"山那边的云"的网友': "山那边的云"},
)
NETWORK_ADDRESS = Pattern(
    r"(?<![\d.])(?:[12]?\d?\d\.){3}[12]?\d?\d(?![\d.条款项])(?<=[\d.]{10})",
    finds=["192.0.2.100"],
    ignores=["5.2.1.3"],
)
HANDLE = Pattern(
    r"(?<![a-z\d_])[a-z][a-z\d]{1,20}_[a-z\d_]{0,20}[a-z\d](?<!\d_\d)(?![a-z\d_@])",
    finds=["wxid_helan00"],
)
NAMED_ACCOUNT = _after(ACCOUNT_LABELS, {"账号为1000000001": "1000000001"}, ("账户50000元",))
LAST_DIGITS = Pattern(
    r'(?:尾号|尾数|末尾|[后末][三四五六几]位(?:数字?|号码)?)(?:分别)?[为是：]?"?'
    r"(?P<it>(?=[a-z]{0,3}\d)[a-z\d]{3,6})" + NO_QUANTITY,
    finds={"尾号为0001的": "0001", "后四位是0a01": "0a01"},
)
PASSWORD = Pattern(
    rf'(?:密码|口令)(?:[改设]置?)?[为是成：（"]{{0,2}}(?P<it>[a-z\d][a-z\d_@#*]{{3,30}}+){NO_QUANTITY}',
    finds={"密码是0001": "0001"},
)
WALLET = Pattern(
    r'(?:钱包|(?:钱包|收[款币]|[充提]币)地址)[为是：（"]{0,2}(?P<it>[a-z\d]{25,64})',
    finds={"钱包地址0x" + "0a" * 20: "0x" + "0a" * 20},
)
CARD = Pattern(
    r"(?<![\d._a-z])(?<!单号)(?<!代码)(?<!单号[为：])(?<!代码[为：])"
    r"(?:\d{4}(?:[_-]?\d{4}){3}(?:[_-]?\d{1,4})?|\d{10,22}(?=的?[^，。\d]{0,8}(?:[账帐]户|卡)))(?![\d元a-z])",
    finds=["6200000000000001234"],
    ignores=["订单号6200000000000001234"],
)
_ANOTHER = Pattern(
    f"(?:号(?=.{{5,9}}号))?[、/和及或](?P<it>{_CODE})", finds={"、1234567": "1234567"}
)
_UNMASKED = Pattern(rf"[a-z\d]{{3}}|{_SPELT}|{HAN}{{2}}", finds=["123"], ignores=["1******"])
_LONG_RUN = Pattern(
    rf"(?<![a-z\d.-])(?!\d{{4}}-\d\d?-\d\d?(?!\d))(?=[a-z_-]{{0,20}}\d|[a-z]{{12}})[a-z\d][a-z\d_-]{{7,}}+{NO_QUANTITY}",
    finds=["sf0000000001"],
    ignores=["12000000元", "2018-01-24"],
)

# Of two that find the same number, the first names its kind.
KINDS = {
    "id_number": (
        ID_NUMBER,
        NAMED_ID,
        BEFORE_ITS_LABEL,
        FRAME,
        TITLE_CERTIFICATE,
        NAMED_CERTIFICATE,
    ),
    "plate": plates.PATTERNS,
    "contact": (
        MOBILE,
        LANDLINE,
        SPELT_NUMBER,
        EMAIL,
        NAMED_CONTACT,
        SCREEN_NAME,
        UNQUOTED_SCREEN_NAME,
        SOMEONE_ONLINE,
        NETWORK_ADDRESS,
        HANDLE,
    ),
    "account": (NAMED_ACCOUNT, LAST_DIGITS, CARD, PASSWORD, WALLET),
}
SHORTEST = 6  # A shorter number may stand elsewhere by chance.
_BY_ITSELF = Pattern(r"(?!\d|[余多万]*元)", finds={"。": ""})


def numbers_in(whole: Passage) -> Iterator[tuple[Passage, str]]:
    """Each with its kind, and wherever else it stands."""
    numbers = list(_recognised(whole))
    yield from numbers
    whole_plates = (number for number, kind in numbers if kind == "plate")
    yield from ((short, "plate") for short in plates.short_forms_of(whole_plates, whole))
    kinds = {number.text: kind for number, kind in numbers if len(number) >= SHORTEST}
    for start, end in places_of_numbers(whole.text, kinds):
        yield whole[start:end], kinds[whole.text[start:end]]


def places_of_numbers(text: str, numbers: Iterable[str]) -> Iterator[Span]:
    """Not as part of a longer number, or as a sum."""
    for start, end in WordMatcher(list(numbers)).spans(text):
        if not text[start - 1 : start].isdecimal() and _BY_ITSELF.match(text, end):
            yield start, end


def _recognised(whole: Passage) -> Iterator[tuple[Passage, str]]:
    for kind, patterns in KINDS.items():
        for number in (each for pattern in patterns for each in whole.every(pattern)):
            while number and _UNMASKED.search(number.text):
                yield number, kind
                another = _ANOTHER.match(whole.text, number.end)
                number = whole.at(another, "it") if another else number[:0]


def long_runs_in(whole: Passage) -> Iterator[Passage]:
    """Of digits or letters that are no sum or date."""
    return whole.every(_LONG_RUN)
