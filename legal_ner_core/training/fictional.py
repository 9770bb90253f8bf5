"""Fictional names of people, places and shops, put together at random."""

from random import Random

from legal_ner_core.text.names import (
    COMMON_SURNAMES,
    COMPOUND_SURNAMES,
    GIVEN_CHARACTERS,
    RARER_SURNAMES,
)

_TRANSLITERATED = (
    "阿卜杜热合曼买提艾力克尔木沙吾依布拉音古丽努孜扎西卓玛次仁旺巴特格日勒图吉伍尼哈斯"
)
_PLACE = (
    "东西南北中新安平永宁兴华康泰和顺昌德福龙凤金银青白红山河湖江海溪泉桥林柳杨松桃梅竹石沙塘湾港"
    "城阳光明丰乐庆长大高清云花园岭峰田庄文化民建设解放胜利朝望临通广嘉锦瑞祥盛鑫源宏达美佳天宝"
)


def surname(random: Random) -> str:
    pool = random.choices([COMMON_SURNAMES, RARER_SURNAMES, COMPOUND_SURNAMES], [60, 37, 3])[0]
    return random.choice(pool)


def person(random: Random) -> str:
    if random.random() < 0.03:
        parts = ("".join(random.choices(_TRANSLITERATED, k=random.randint(2, 4))) for _ in range(2))
        return random.choice(["·", "·", ""]).join(parts)
    family = surname(random) if random.random() < 0.98 else _rare_character(random)
    return family + "".join(given_character(random) for _ in range(random.choice([1, 2, 2])))


def place(random: Random) -> str:
    """The proper part of a place's or a shop's name, without its 县, 路 or 超市."""
    return "".join(random.choices(_PLACE, k=random.choice([2, 2, 2, 3])))


def given_character(random: Random) -> str:
    """Sometimes any character at all, so that a model learns the context rather than the list."""
    chance = random.random()
    if chance < 0.8:
        return random.choice(GIVEN_CHARACTERS)
    if chance < 0.98:
        return bytes([random.randint(0xB0, 0xD6), random.randint(0xA1, 0xFE)]).decode("gb2312")
    return _rare_character(random)


def _rare_character(random: Random) -> str:
    return chr(random.randint(0x3400, 0x4DB5))
