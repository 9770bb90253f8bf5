"""What the wording of a normalised sentence gives away. A pattern's span is its group "name"."""

import re
from collections.abc import Iterator, Sequence

from legal_ner_core.document import Entity
from legal_ner_core.text.names import COMMON_SURNAMES, SURNAME
from legal_ner_core.text.words import segment

_ROLE = (
    "(?:(?:原审|一审|二审|原)?(?:附带民事诉讼)?(?:被告人|原告人|被告单位|被告|原告|第三人|公诉机关)"
    "|被?上诉人|再审申请人|被?申请人|被?答辩人|(?:指定)?辩护人|证人|被害人|法定代[表理]人|公诉人"
    "|(?:委托)?(?:诉讼)?代理人|审判长|(?:代理|助理)?审判员|(?:人民)?陪审员|法官助理|(?:代理?)?书记员)"
)
TITLE = f"(?:{_ROLE}|罪犯|(?:代理)?检察员|检察官|负责人|经营者|同案[人犯]|犯罪嫌疑人)）?：?"
_HAN = r"[\u3400-\u9fff]"
# After a title these begin a phrase more often than a name: 被告于当日, 原告付款.
_PLAIN_SURNAME = f"(?!陈述|[于向曾常方任付文高金程万严])[{COMMON_SURNAMES}]"
_AFTER_NAME = "[，。、；：（]|$|[的等及与和犯诉辩]|到庭|出庭|证言|陈述|供述|不服"

_NUMBER = "[0-9〇○零o一二三四五六七八九十百千]+"
_ARTICLE = rf"第?（?(?:{_NUMBER}|[0-9.]+)）?[条款项](?:之{_NUMBER})?"
_STANDARD = r"(?:gb|gb/t|sb/t|ny/t|qb/t)[0-9]+(?:\.[0-9]+)?(?:-[0-9]{2,4})?"
_ISSUE = "[^，。《》]{0,24}?[0-9]号"
_LAW = (
    "《(?:[^《》]|《[^《》]{1,60}》){0,80}?"
    "(?:法|条例|规定|解释|通则|标准|办法|通知|意见|公告|规范|细则|药典)(?:（[^（）]{1,4}）)?》"
)
_ARTICLES = f"(?:{_ARTICLE}(?:[、，和及]?{_ARTICLE})*)?"

_DIVISION = "省|自治区|市|自治州|县|区|旗|镇|乡|街道|村|路|街|大道|巷|小区"
_PROPER = rf"(?:{_HAN}|[*×x])"
_POLICE_UNIT = f"(?:{_PROPER}{{1,8}}?(?:分局|派出所|大队|支队|鉴定所|鉴定室|鉴定中心))*"
_JUDICIAL_BODY = (
    f"{_PROPER}{{2,22}}?(?:人民法院|人民检察院|公安局|公安分局|派出所|看守所|监狱|司法局)"
    f"(?:第.分院)?{_POLICE_UNIT}|最高人民(?:法院|检察院)"
)
_COMPANY = (
    f"(?:{_HAN}|（{_HAN}{{2,4}}）){{2,26}}?(?:有限(?:责任)?公司|律师事务所|管理局|管理总局)"
    f"(?:{_HAN}{{1,10}}?(?:分公司|店|商场|超市))*"
)

# Words that stand before a name and never in one. Names are sought with these struck out.
_BEFORE_A_NAME = re.compile(
    "[在从向与及和的于由至到经被系对为是因以将了等并或住该其有后时许人日月现沿]|"
    "位于|来到|窜至|行至|驶至|前往|送至|途经|附近|驾驶|羁押于?|关押|移送|移交|交付|"
    "现住|家住|住址|地址|住所地?|所在地|户籍地?|出生地?|生于|场所|名下|某日|日经|"
    "不服|维持|撤销|核准|通知|根据|依据|依照|按照|审理|指控|认为|证实|证明|提交|提供|"
    "判令|请求|要求|以及|通过|委托|上诉|起诉|简称|以下|本院|本案|涉案|一审|二审|原审|"
    "购买|赔偿|退还|支付|生产商?|制造商|案外人|出具|作出|发布"
)

_PATTERNS = {
    "case_number": [
        rf"[（〔\[【][0-9]{{4}}[）〕\]】]{_HAN}[\w]{{0,10}}?[刑民行执商知][\w]{{0,8}}?[0-9-]+号"
    ],
    "statute": [
        f"(?:{_STANDARD})?{_LAW}(?:（(?:{_STANDARD}|{_ISSUE})）|{_STANDARD})?{_ARTICLES}",
        _STANDARD + _ARTICLES,
    ],
    "date": [
        f"(?:[0-9〇○零o一二三四五六七八九]{{4}}|同)年{_NUMBER}月(?:{_NUMBER}[日号])?",
        "(?<![0-9])(?:(?:19|20)[0-9]{2}年|[0-9]{1,2}月[0-9]{1,2}日)",
    ],
    "charge": [
        f"(?:犯|涉嫌|构成|[，、]以)(?!犯|罪)(?P<name>(?:(?![犯罪的之认]){_HAN}|、){{2,20}}(?<!数)罪)"
    ],
    "person": [
        f"(?:{SURNAME})[某×x*]{{1,2}}+(?!{_DIVISION})"
        f"(?:[甲乙丙丁戊己庚]|[1-9](?![0-9年月日元])|{_HAN}(?=[、（]))?",
        f"^{TITLE}(?P<name>(?:{SURNAME}){_HAN}{{1,2}})(?=，[男女汉0-9]|。?$|，.{{0,20}}律师)",
        f"{TITLE}(?P<name>{_PLAIN_SURNAME}{_HAN}{{1,2}}?)(?={_AFTER_NAME})",
    ],
    "role": [_ROLE],
}
_PATTERNS_OF_NAMES = {
    "judicial_body": [_JUDICIAL_BODY],
    "organization": [_JUDICIAL_BODY, _COMPANY],
    "place": [
        f"(?:{_PROPER}{{1,6}}?(?:{_DIVISION})){{2,}}"
        f"(?:{_PROPER}{{0,4}}?[0-9*×x]+(?:号楼|号|组|栋|幢|单元|室|层))*"
    ],
}


def matches(sentence: str, labels: Sequence[str]) -> Iterator[Entity]:
    names_only = _names_only(sentence)
    for text, patterns in ((sentence, _PATTERNS), (names_only, _PATTERNS_OF_NAMES)):
        for label in labels:
            for pattern in patterns.get(label, ()):
                for match in re.finditer(pattern, text):
                    yield Entity(*match.span(match.lastgroup or 0), label)


def is_title(text: str) -> bool:
    return bool(re.fullmatch(TITLE, text))


def _names_only(sentence: str) -> str:
    untitled = re.sub(TITLE, lambda title: "|" * len(title[0]), sentence)
    return "".join("|" * len(w) if _BEFORE_A_NAME.fullmatch(w) else w for w in segment(untitled))
