"""The personal details that are deleted before publication: addresses, numbers and health."""

import re
from collections.abc import Iterator, Sequence

from legal_ner_core.document import Entity
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.words import WordMatcher

# By the names of `Change.kind`. A pattern's span is its last group, or else its whole match.
_PATTERNS = {
    "id_number": [
        # Any check digit, and a digit too few or too many: a mistyped number still identifies.
        r"(?<![\d_])[1-9]\d{5}_?(?:19|20)\d{2}_?\d{4}_?\d{2,4}[\dx](?![\d元])",
        r"身份(?:证|号)[^\d，。；\n]{0,6}(\d[\d_]{12,22}x?)",
    ],
    "contact": [
        r"(?<![\d.])(?:\+?86[_-]?)?1[3-9]\d[_-]?\d{4}[_-]?\d{4}(?![\d元])",
        r"(?<![\d.])(?:（0\d{2,3}）|0\d{2,3}[_-])\d{7,8}(?![\d元])",
        r"(?:电话|手机号|传真|联系方式)[^\d，。；\n]{0,4}(\d[\d_-]{5,15}\d)(?![\d元])",
        r"(?<![a-z\d._+-])[a-z\d._+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,4}",
        r'(?:微信|qq|支付宝)(?:[账帐]?号码?|[账帐]户)?[为是：（"]{0,3}([a-z\d][a-z\d_-]{4,29})(?![\d.]*[余多万]?元|\d*年)',
    ],
    "account": [
        r"(?:[账帐卡]号|[账帐]户|银行卡|信用卡|存折)[^\d，。；\n]{0,5}(\d[\d_-]{8,28}\d)(?![\d元])",
        r"(?<![\d._a-z])(?:62|4\d|5[1-5]|95)\d{2}(?:[_-]?\d{4}){3}(?:[_-]?\d{1,3})?(?![\d元a-z])",
    ],
    "plate": [
        "[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][a-z][·.-]?"
        r"(?=[a-z]{0,3}\d)(?:[a-z\d]{5,6}|[a-z\d]{4}[挂学警港澳])(?![a-z\d型])"
    ],
    "health": [
        "(?:患有|身患|[因曾]患有?+|确诊为|感染了?|诊断为)(?!的)"
        r"([^，。；：（）\n]{0,40}(?:[病症癌炎瘤]|障碍|结核|高血压|梗[塞死]|乙肝|梅毒|病毒))",
        "(怀孕|怀有身孕)(?![的妇])",
    ],
}
_COMPILED = [(kind, re.compile(each)) for kind, its in _PATTERNS.items() for each in its]

_ADDRESS = re.compile(
    "(?:(?:(?<![^，。；（\\n])|[家现暂租]|居(?=住[在于地])|捕前|均)住(?:址|所地?|地)?|家庭住址|住址|户籍(?:所在)?地址?|籍贯|出生地|生于)"
    "(?:均?[为在于系])?：?(?P<address>[^，。；：（）\\n]{2,80})"
)
_TO_THE_COUNTY = re.compile(
    "(?:本[省市县区])?(?:[^省市县]{2,8}?(?:省|自治区|特别行政区))?(?:[^省市县区]{2,12}?(?:自治州|地区|盟))?"
    "(?:[^省市县区镇乡村路街]{1,7}?(?<![超集夜门])市(?!场))?"
    "(?:(?<=市).[^小社园]区|[^省市县区镇乡村路街]{0,12}?(?:县|旗|市(?!场)|(?<![小社园校厂矿片景营舍宅])(?<![一二三四a-z\\d])区))?"
)
_BELOW_THE_COUNTY = re.compile(
    ".*(?:[镇乡村组队屯庄寨路街道巷弄里苑园区号栋幢座楼层室房湾厦寓]|单元|胡同|宿舍|\\d|[*×x])"
)
_NARRATIVE = re.compile("的|被告|被害|期间|时")
_A_HOME = re.compile("[^，。]{0,12}?(?:家[中里门内]|家$|住[处所宅房]|租房|出租[屋房])")
_A_BODY = re.compile("(?:公司|店|厂|超市|中心|局|商行)）?，$")


def particulars_in(reading: Reading, entities: Sequence[Entity]) -> Iterator[Entity]:
    """Each with its kind as its label."""
    for kind, pattern in _COMPILED:
        for match in reading.find(pattern):
            yield Entity(*reading.span(match, match.lastindex or 0), kind)
    homes = list(_homes(reading, entities))
    yield from homes
    # The same address elsewhere, if it is exact enough to be a home.
    exact = {text for e in homes if re.search(r"\d[号室]", text := reading.part(e.start, e.end))}
    for span in WordMatcher([text for text in exact if len(text) > 4]).spans(reading.text):
        yield Entity(*reading.typed_span(*span), "address")


def _homes(reading: Reading, entities: Sequence[Entity]) -> Iterator[Entity]:
    stated = (
        match.span("address")
        for match in reading.find(_ADDRESS)
        if not _A_BODY.search(reading.text, max(0, match.start() - 8), match.start())
    )
    visited = (
        reading.index_span(e.start, e.end)
        for e in entities
        if e.label == "place"
        and _A_HOME.match(reading.part(e.end - 2, e.end) + reading.after(e.end))
    )
    for start, end in (*stated, *visited):
        if cut := _NARRATIVE.search(reading.text, start, end):
            end = cut.start()
        county = _TO_THE_COUNTY.match(reading.text, start, end)
        assert county
        below = _BELOW_THE_COUNTY.match(reading.text, county.end(), end)
        if below and len(below[0]) > 2 and not re.match(r"\d{4}年", reading.text[start:end]):
            yield Entity(*reading.span(below), "address")
