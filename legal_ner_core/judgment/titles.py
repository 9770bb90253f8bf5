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
}
PART_OF = {title: part for part, titles in _TITLES.items() for title in titles.split()}
# Those whom a published judgment does not name.
PROTECTED = (Part.VICTIM, Part.INJURED_PARTY, Part.WITNESS, Part.GUARDIAN, Part.MINOR)


def titles_of(*parts: Part) -> str:
    """As a pattern. The longest comes first, so that 被告人 is not read as 被告."""
    titles = (title for title, part in PART_OF.items() if part in parts)
    return f"(?:{'|'.join(sorted(titles, key=len, reverse=True))})"


ANY_TITLE = Pattern(titles_of(*Part), finds={"原审被告人邵青": "被告人"})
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
