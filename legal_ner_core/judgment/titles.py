"""The one table of titles, such as 被告人 and 证人, and the part that each gives a person."""

from enum import StrEnum, auto

from legal_ner_core.text.pattern import Pattern


class Part(StrEnum):
    DEFENDANT = auto()  # On trial for a crime, or serving a sentence.
    ACCOMPLICE = auto()
    COMPANION = auto()  # Said to have taken part, with no word of a charge.
    PROSECUTION = auto()  # The procuratorate itself.
    PARTY = auto()
    OUTSIDER = auto()  # A party only where the list of parties has him.
    INJURED_PARTY = auto()  # A victim who sues or prosecutes.
    VICTIM = auto()
    WITNESS = auto()
    MINOR = auto()
    GUARDIAN = auto()
    COUNSEL = auto()
    AGENT = auto()  # Acts for a party in a civil claim, and need not be a lawyer.
    OFFICER = auto()  # Of a company or another body.
    INVESTOR = auto()  # Stands for a firm in the list of parties, but may elsewhere be a victim.
    PROSECUTOR = auto()
    JUDGE = auto()
    CLERK = auto()
    COURT_STAFF = auto()
    RELATIVE = auto()
    BYSTANDER = auto()  # Has a part in the story, and none in the proceedings.


_TITLES = {
    Part.DEFENDANT: "被告人 被告单位 罪犯",
    Part.ACCOMPLICE: "嫌疑人 同案人 同案犯",
    Part.COMPANION: "伙同",
    Part.PROSECUTION: "公诉机关 抗诉机关 公益诉讼起诉人 公益诉讼人",
    Part.PARTY: (
        "原告 被告 第三人 上诉人 上诉单位 被上诉人 申诉人 被申诉人 申请人 被申请人 申请再审人 "
        "再审申请人 再审被申请人 申请执行人 被执行人 异议人 起诉人 复议申请人 "
        "申请复议人 反诉原告 反诉被告 诉讼被告人 民事被告人 诉讼被告 诉讼被告单位"
    ),
    Part.OUTSIDER: "案外人 利害关系人",
    Part.INJURED_PARTY: "自诉人 原告人 诉讼原告人 诉讼原告 诉讼原告单位 民事原告人",
    Part.VICTIM: "被害人 受害人 被害者 受害者 失主 事主 死者 伤者",
    Part.WITNESS: "证人 见证人 鉴定人",
    Part.MINOR: "未成年人 未成年被告人 未成年子 未成年子女 未成年儿子 未成年女儿",
    Part.GUARDIAN: "法定代理人 监护人",
    Part.COUNSEL: "辩护人 辩护律师 律师",
    Part.AGENT: "代理人",
    Part.OFFICER: "代表人 负责人 经营者",
    Part.INVESTOR: "投资人 合伙人",
    Part.PROSECUTOR: "检察员 检察官 检察官助理 检察长 公诉人",
    Part.JUDGE: "审判长 审判员 陪审员 法官",
    Part.CLERK: "书记员",
    Part.COURT_STAFF: "法官助理 速录员 执行员 翻译人员",
    Part.RELATIVE: (
        "父亲 母亲 妻子 丈夫 儿子 女儿 哥哥 姐姐 弟弟 妹妹 爷爷 奶奶 外公 外婆 祖父 祖母 孙子 孙女 "
        "长子 次子 三子 幼子 独子 养子 继子 长女 次女 三女 幼女 独女 养女 继女 生子 生女 一子 一女 "
        "其父 其母 其妻 其夫 其子 其女 其兄 其姐 其弟 其妹 之父 之母 之妻 之夫 之子 之女 之兄 之弟 "
        "前妻 前夫 配偶 岳父 岳母 公公 婆婆 儿媳 女婿 姐夫 妹夫 嫂子 弟媳 叔叔 伯父 舅舅 姑姑 姑妈 "
        "姨妈 侄子 侄女 外甥 外甥女 表哥 表姐 表弟 表妹 堂兄 堂哥 堂姐 堂弟 堂妹 胞兄 胞弟 胞妹 "
        "继父 继母 养父 养母 家属 亲属 亲戚 男孩 女孩 取名 被继承人 "
        "老伴 闺女 外孙 外孙女 小叔 小姑 大伯 姑父 姨父 舅妈 婶婶 表嫂 堂侄 未婚妻 未婚夫 "
        "姥姥 姥爷 姨夫 连襟 妯娌 小姨子 小舅子 干爹 干妈"
    ),
    Part.BYSTANDER: (
        "车主 户主 店主 摊主 房主 业主 机主 货主 户名 姓名 房东 租客 住户 邻居 村民 居民 同乡 老乡 "
        "朋友 好友 男友 女友 网友 工友 室友 同事 同学 店员 员工 职工 工人 司机 驾驶人 驾驶员 乘客 "
        "乘车人 行人 路人 顾客 客户 老板 老板娘 店长 经理 会计 出纳 保安 门卫 保姆 护工 网管 "
        "收银员 服务员 营业员 业务员 快递员 保洁员 管理员 医生 医师 护士 法医 老师 班主任 民警 "
        "辅警 报案人 报警人 目击者 联系人 收件人 收款人 持卡人 所有人 担保人 介绍人 经办人 "
        "吸毒人员 情人 情妇 情夫 师父 徒弟 学徒 同桌 战友 闺蜜 雇主 中间人 代书人 实名"
    ),
}
PART_OF = {title: part for part, titles in _TITLES.items() for title in titles.split()}
OFFICIALS = (Part.COUNSEL, Part.PROSECUTOR, Part.JUDGE, Part.CLERK, Part.COURT_STAFF)
# Those whom a published judgment does not name.
PROTECTED = (Part.VICTIM, Part.INJURED_PARTY, Part.WITNESS, Part.GUARDIAN, Part.MINOR)


def titles_of(*parts: Part) -> str:
    """As a pattern. The longest comes first, so that 被告人 is not read as 被告."""
    titles = (title for title, part in PART_OF.items() if part in parts)
    return f"(?:{'|'.join(sorted(titles, key=len, reverse=True))})"


PRIVATE = (Part.RELATIVE, Part.BYSTANDER)  # Everyday words, which show only that a name may follow.
ANY_TITLE = Pattern(titles_of(*{*Part} - {*PRIVATE}), finds={"原审被告人邵青": "被告人"})
TRIED_APART = Pattern("（[^（）]{0,8}(?:另案|已判|在逃)", finds={"温禾（另案处理）": "（另案"})

_BEFORE_A_NAME = Pattern(
    f"(?P<it>{ANY_TITLE})）?(?:（(?![^（）]*{ANY_TITLE}）)[^（）]{{1,12}}）)?$",
    finds={"证人": "证人", "上诉人（原审被害人）": "被害人", "辩护人（指定）": "辩护人"},
    ignores=["证人看见"],
)
_AFTER_A_NAME = {
    Part.WITNESS: Pattern("的?证言", finds=["的证言"]),
    Part.VICTIM: Pattern("（被害人）", finds=["（被害人）"]),
    Part.COUNSEL: Pattern("律师", finds=["律师"]),
    Part.ACCOMPLICE: TRIED_APART,
}


def part_before(clause: str) -> Part | None:
    """What a clause makes of the name that follows it."""
    title = _BEFORE_A_NAME.search(clause[-30:])
    return PART_OF[title["it"]] if title else None


def part_after(following: str) -> Part | None:
    return next((part for part, sign in _AFTER_A_NAME.items() if sign.match(following)), None)


def parts_in(role: str) -> set[Part]:
    """上诉人（原审被告人） is a party and a defendant."""
    return {PART_OF[title[0]] for title in ANY_TITLE.finditer(role)}
