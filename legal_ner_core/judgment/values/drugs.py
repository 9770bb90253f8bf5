"""The names of drugs, with each street name joined to the proper one."""

import re
from collections.abc import Iterable

from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_OTHER_NAMES = {
    "甲基苯丙胺": "冰毒 甲基安非他明 甲基安非他命 甲基安菲他明 去氧麻黄碱",
    "甲基苯丙胺片剂": "麻古 麻果 麻谷 麻姑 冰毒片剂 冰毒片 甲基苯丙胺（片剂） 甲基苯丙胺红色片剂",
    "海洛因": "白粉 二乙酰吗啡",
    "氯胺酮": "k粉 k仔",
    "大麻": "大麻叶 大麻烟",
    "鸦片": "阿片 大烟",
    "摇头丸": "mdma 亚甲基二氧甲基苯丙胺",
    "安钠咖": "安纳咖",
}
_WITH_ONE_NAME = (
    "甲卡西酮 可卡因 吗啡 咖啡因 美沙酮 杜冷丁 曲马多 芬太尼 依托咪酯 合成大麻素 四氢大麻酚 "
    "大麻脂 大麻油 尼美西泮 三唑仑 可待因 二氢埃托啡 神仙水 开心水"
)
PROPER_NAME = {name: name for name in (*_OTHER_NAMES, *_WITH_ONE_NAME.split())} | {
    name: proper for proper, names in _OTHER_NAMES.items() for name in names.split()
}
DRUG = Pattern(
    "|".join(sorted(PROPER_NAME, key=len, reverse=True)), finds=["冰毒", "甲基苯丙胺片剂"]
)
EXAMINED = Pattern("经[^，。]{0,30}(?:鉴定|检[验测]|称[量重])|检[出见]|成[分份]", finds=["经鉴定"])
_IN_THE_BODY = Pattern("尿|阳性", finds=["阳性"])
_ADDITIVE, _IN_CANNABIS = "咖啡因", "四氢大麻酚"
_ITS_CARRIER = Pattern(f'成[分份]的(?:毒品)?"?{DRUG}', finds=["成分的麻古"])
_ITS_PROPER_NAME = Pattern(f'"?（(?:即|学名|系)?{DRUG}', finds=['"（海洛因'])
_NO_NAME = Pattern(r"毒品|晶体|粉末|[色状]|疑|\d|^.?$", finds={"白色晶体": "色"}, ignores=["辣面"])


def drug_names(labelled: Iterable[str]) -> Pattern:
    """Those of the list, and those that a model or a person labelled in one document."""
    names = (name.strip('"') for name in labelled)
    more = {name for name in names if not _NO_NAME.search(name) and not DRUG.search(name)}
    more = {name for name in more if not any(name in known for known in PROPER_NAME)}
    return Pattern("|".join([str(DRUG), *map(re.escape, sorted(more, reverse=True))]), finds=[])


def holds(drug: str, substance: str) -> bool:
    """Whether a laboratory that examines the one reports the other."""
    return substance in drug or (substance == _IN_CANNABIS and drug.startswith("大麻"))


def drugs_in(passages: Iterable[Passage], names: Pattern) -> dict[str, Passage]:
    """The first mention of each. That tablets hold 甲基苯丙胺 and 咖啡因 names no further drug."""
    found: dict[str, Passage] = {}
    for drug in (drug for passage in passages for drug in passage.every(names)):
        name, (start, end) = PROPER_NAME.get(drug.text, drug.text), drug.span
        if _IN_THE_BODY.search(drug.reading.before(start) + drug.reading.after(end)):
            continue
        is_explained = name not in PROPER_NAME and _ITS_PROPER_NAME.match(drug.reading.after(end))
        if is_explained or _ITS_CARRIER.match(drug.reading.after(end)):
            continue
        is_additive = name == _ADDITIVE or drug.text not in PROPER_NAME
        is_content = EXAMINED.search(drug.reading.before(start) + drug.reading.after(end)[:12])
        if not (found and is_content and (is_additive or any(holds(n, name) for n in found))):
            found.setdefault(name, drug)
    return found
