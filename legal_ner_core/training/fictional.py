"""Fictional names of people, places and shops, put together at random."""

from random import Random

COMMON_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏"
    "苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵"
    "万覃武钱戴严莫孔向常汤康易乔赖文"
)
RARER_SURNAMES = (
    "施洪辛柯庄温章鲁葛伍申尤毕聂丛焦柳邢岳齐梅涂俞翟殷颜倪樊季耿关兰詹祝左盛童欧甘符包尚舒阮纪"
    "凌裴宁单苗曲成游霍管蒙华解喻柴房靳鲍翁牟祁代蒲屈滕饶艾穆司卓古吉缪简车项连芦麦褚娄窦戚岑景"
    "党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄仲虞敖巩明佘池查"
    "麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝郜海阚花权强帅屠"
    "傅萧阎安牛谷路骆庞郗邸弓"
)
COMPOUND_SURNAMES = ("欧阳", "司马", "上官", "诸葛", "皇甫", "司徒", "令狐", "慕容", "夏侯", "东方")
SURNAME = "|".join([*COMPOUND_SURNAMES, f"[{COMMON_SURNAMES}{RARER_SURNAMES}]"])  # As a pattern.

GIVEN_CHARACTERS = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉斌宇浩凯健俊帆帅旭宁龙林"
    "欢阳建国志文永海春金小晓庆德成荣新立忠福祥兴良学光天友贵生东波峰飞亮松云兰凤梅雪琴慧莉婷倩"
    "颖洁琳丹晶莹璐瑶欣怡佳嘉雨梦思诗子梓轩涵泽睿博昊晨瑞鑫坤毅恒航豪翔哲铭锋钢铁山河江水清青秋"
    "冬夏月星远长安康顺发财富宝双家世传宗正义仁礼信孝先启振继绍培树根森柏桃菊莲花香美珍珠翠巧爱"
    "淑惠素贞媛姗妮娥蓉薇萌茜岚虹彩锦绣心乐喜全有大中元万民治政武兵卫胜利进开会来向自得书少守"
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
    return family + "".join(_given_character(random) for _ in range(random.choice([1, 2, 2])))


def place(random: Random) -> str:
    """The proper part of a place's or a shop's name, without its 县, 路 or 超市."""
    return "".join(random.choices(_PLACE, k=random.choice([2, 2, 2, 3])))


def _given_character(random: Random) -> str:
    """Sometimes any character at all, so that a model learns the context rather than the list."""
    chance = random.random()
    if chance < 0.8:
        return random.choice(GIVEN_CHARACTERS)
    if chance < 0.98:
        return bytes([random.randint(0xB0, 0xD6), random.randint(0xA1, 0xFE)]).decode("gb2312")
    return _rare_character(random)


def _rare_character(random: Random) -> str:
    return chr(random.randint(0x3400, 0x4DB5))
