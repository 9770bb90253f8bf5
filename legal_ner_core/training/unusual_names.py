"""Put in the nicknames and transliterated names that published judgments seldom keep."""

from collections import defaultdict
from random import Random

from legal_ner_core.document import Entity, in_reading_order
from legal_ner_core.domains import kind_of
from legal_ner_core.text.names import COMMON_SURNAMES, GIVEN_CHARACTERS
from legal_ner_core.training.examples import Example

_RANKS = "二三四五六七八九幺大"
_TRAITS = "胖瘦黑白高矮麻秃歪傻憨疯癞瘸哑黄红长光铁石狗牛猴虎豹猫龙毛"
_FEATURES = "子子子头头毛皮蛋娃仔佬哥妹脸眼嘴脚鬼"
_THINGS = (
    "眼镜 刀疤 耗子 泥鳅 土豆 馒头 包子 萝卜 西瓜 乌鸦 麻雀 蚂蚱 螃蟹 骆驼 狐狸 山鸡 和尚 道士 "
    "秀才 木匠 铁锤 扳手 钉子 坦克 大炮 烟枪 酒鬼 竹竿 板凳 葫芦 花生 芋头 辣椒 鲶鱼 蛤蟆 豆芽"
)
_NICKNAMES = (
    "阿{given} 阿{given} 阿{given} 阿{surname} 小{given} 小{given} 小{surname} 老{surname} "
    "老{surname} 老{rank} 老{trait} 大{given} 大{surname} {rank}{given} {given}{given} {given}子 "
    "{given}仔 {given}儿 {given}娃 {given}妹 {given}哥 {given}姐 {given}叔 {rank}哥 "
    "{rank}{feature} {surname}老{rank} {surname}{rank}{feature} {surname}{trait}子 {rank}{trait}子 "
    "{trait}{feature} {trait}{feature} {trait}{feature} 大{feature} {trait}老{rank} {trait}{given} "
    "{thing} {thing} {thing} 小{thing} 老{thing} {surname}{thing} 小{given}子"
)
_ALIASES = ("（绰号{}）", "（外号{}）", "（小名{}）", "（又名{}）", "，绰号{}", "，人称{}")

# For each tradition: the parts that its names are made of, and what stands between two parts.
_TRADITIONS = (
    (
        "阿不都拉 阿卜杜 买买提 麦麦提 艾合买提 吐尔逊 玉素甫 依明 肉孜 库尔班 热合曼 艾尔肯 "
        "阿依古丽 帕提古丽 努尔兰 热依汗 哈力克 亚森 吾斯曼 阿迪力 米吉提 叶尔波力 赛力克 托合提",
        "·",
    ),
    ("扎西 次仁 卓玛 格桑 洛桑 旦增 达瓦 尼玛 多吉 央金 拉姆 索朗 顿珠 平措 旺堆 才让 曲珍", ""),
    ("巴特尔 乌云 其其格 斯琴 巴图 朝鲁 毕力格 额尔敦 格日勒 图雅 宝音 那顺 苏和 哈斯 高娃", ""),
    ("吉克 阿说 曲比 沙马 海来 吉木 阿尔 俄木 拉坡 尔布 伍呷 子哈 日火 阿呷 莫色 木乃 拉则", ""),
    (
        "约翰 詹姆斯 迈克尔 大卫 安娜 玛丽亚 史密斯 威廉姆斯 彼得 卡洛斯 伊万诺夫 谢尔盖 娜塔莎 "
        "亚历山大 穆罕默德 哈桑 阿里 易卜拉欣 奥卡福 库马尔 辛格 罗德里格斯 施耐德 皮埃尔",
        "·",
    ),
)
_SYLLABLES = (
    "阿艾安奥巴拜贝比波布达戴德迪蒂杜多恩尔菲费夫弗格古哈赫霍基吉加杰卡凯科克库拉莱兰勒雷里利丽"
    "林卢鲁伦罗洛马玛迈曼梅蒙米莫姆穆纳娜内尼妮努诺帕佩普奇齐乔热日萨塞桑森沙什斯苏索塔泰坦特提"
    "图托瓦旺威维温沃乌西希夏辛亚娅耶伊依尤约泽扎兹孜佐"
)


def with_unusual_names(example: Example, share: float, random: Random) -> Example:
    """Rename `share` of the people. Mentions that are equal stay equal."""
    names: dict[str, str] = defaultdict(lambda: _name(random) if random.random() < share else "")
    for person in reversed(_lone_people(example)):
        if not (name := names[example.text[person.start : person.end]]):
            continue
        if random.random() < 0.08:
            example = _with_alias(example, person, random)
        else:
            example = _spliced(example, person.start, person.end, "{}", name, person.label)
    return example


def nickname(random: Random) -> str:
    return random.choice(_NICKNAMES.split()).format(
        given=random.choice(GIVEN_CHARACTERS),
        surname=random.choice(COMMON_SURNAMES),
        rank=random.choice(_RANKS),
        trait=random.choice(_TRAITS),
        feature=random.choice(_FEATURES),
        thing=random.choice(_THINGS.split()),
    )


def transliterated(random: Random) -> str:
    """Some parts are made up, so that a model learns their sound rather than the list."""
    known, joint = random.choice(_TRADITIONS)
    parts = [
        random.choice(known.split())
        if random.random() < 0.6
        else "".join(random.choices(_SYLLABLES, k=random.randint(2, 4 if joint else 2)))
        for _ in range(random.choices([1, 2, 3], [30, 66, 4])[0])
    ]
    return joint.join(parts)


def _lone_people(example: Example) -> list[Entity]:
    people = (e for e in in_reading_order(example.entities) if kind_of(e.label) == "person")
    return list(filter(example.stands_alone, people))


def _name(random: Random) -> str:
    return transliterated(random) if random.random() < 0.4 else _quoted(nickname(random), random)


def _quoted(name: str, random: Random) -> str:
    return f'"{name}"' if random.random() < 0.35 else name


def _with_alias(example: Example, person: Entity, random: Random) -> Example:
    wording = random.choice(_ALIASES)
    if not wording.endswith("）") and not example.text.startswith("，", person.end):
        wording += "，"
    alias = _quoted(nickname(random), random)
    return _spliced(example, person.end, person.end, wording, alias, person.label)


def _spliced(
    example: Example, start: int, end: int, wording: str, name: str, label: str
) -> Example:
    """Put `wording` in place of [start, end), with the name in it labelled, less any quotes."""
    new, bare = wording.format(name), name.strip('"')
    at, growth = start + wording.index("{") + name.index(bare), len(new) - (end - start)
    before = [e for e in example.entities if e.end <= start]
    after = [
        Entity(e.start + growth, e.end + growth, e.label)
        for e in example.entities
        if e.start >= end
    ]
    entities = in_reading_order([*before, Entity(at, at + len(bare), label), *after])
    return Example(example.text[:start] + new + example.text[end:], tuple(entities))
