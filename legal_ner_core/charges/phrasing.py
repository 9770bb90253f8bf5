"""What the words before an amount say of it: that it sums up, was only asked, and the like."""

from decimal import Decimal

from legal_ner_core.charges.cues import AGREEING, PAYING, SELLING
from legal_ner_core.charges.money import Figure
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER
from legal_ner_core.text.pattern import Pattern

TOTALLING = Pattern(
    "[共合总累小]计|总[价金数额值共]|共(?![同谋犯])|一共|^以上|综上|合[为计]|[合计](?:人民币)?$|[数金]额|实际|案值",
    finds=["共计", "总价"],
    ignores=["共同"],
)
# A clause made of these alone names nothing in particular, and so speaks of all before it.
_GENERAL_WORDS = (
    "以上|[上前]述|综上|所述|[共合总累]计?|一共|计|全部|所有|本案|涉案|案值|实际|先后|前后|参与|作案|犯罪|既遂|非法|秘密"
    f"|(?:{SMALL_NUMBER}|多|数)[次起笔项名]|诈骗|抢[劫夺]|[被所]?[盗窃偷骗抢扒劫夺][得取走窃]?|敲诈|勒索|侵占|他人|公[私民司]|单位|资金|被害人|被告人"
    "|[财赃款实]物|物品|[钱赃]款|钱财|款项|财产|现金|损失|造成|经济|价[值格]|[数金总]额|折[合款]|人民币|[的为达约值等及和、其该经有了是高]"
    "|鉴定|认定|评估|核算|所得|取[值整]|市场|：|[二两三四五]人|中"
)
_IN_GENERAL = Pattern(f"(?:{_GENERAL_WORDS})*+", finds=["上述财物价值计", "两次共窃得"])
OF_ALL = Pattern(
    "以上|[上前]述|综上|[财款]物|赃款|钱财|涉案[总金数]|案值|实际", finds=["上述", "财物"]
)
_GOODS_ALONE = Pattern("物品|[实赃]物", finds=["物品"])
_WITH_CASH = Pattern("[赃钱]款|现金|款物", finds=["赃款"])
_ASKED = Pattern("索要|开口要", finds=["索要"])
_EXTORTED = Pattern("敲诈|勒索", finds=["勒索"])
_IN_FACT = Pattern("实[际得]", finds=["实际"])
_AGREED = Pattern(f"(?:{AGREEING}|收费)(?!.*(?:{PAYING}))", finds=["商定"])
APPRAISED = Pattern("鉴[定证]|认[定证]|评估|估价", finds=["鉴定"])
_THE_VICTIMS_WORD = Pattern(
    "(?:^[^，被]{2,4}|(?:[被受]害人|[失事]主|据)[^，]{0,4})(?<![谎假佯诈声名简])称(?!.*(?:鉴定|认定|[盗窃骗抢][得走取]))"
    "|(?:自[报述估]|报失价)(?!.*(?:鉴定|认定))",
    finds={"据贺岚称，手机价值": "据贺岚称", "被害人自报价值": "自报"},
    ignores=["邵青谎称借用"],
)
_LOOT = Pattern("所[盗窃偷骗抢得]|损失|涉[及案]", finds=["所窃"])
_OWN_MONEY = Pattern(
    "(?:所[盗窃骗得]|[盗窃骗]得的|赃款|上述|其中|分得)[^，]*(?:，|$)$", finds=["所得"]
)
ONCE_MORE = Pattern("又|再次|另|还[盗窃骗]|同样", finds=["又"])


def names_nothing(figure: Figure) -> bool:
    """`figure.clause` has had its names taken out."""
    return bool(_IN_GENERAL.fullmatch(figure.clause))


def is_summing_up(figure: Figure) -> bool:
    is_of_all = TOTALLING.search(figure.clause) or OF_ALL.search(figure.clause)
    return names_nothing(figure) and bool(is_of_all)


def is_of_goods_alone(figure: Figure) -> bool:
    """An appraiser values goods, and never cash."""
    says_so = _GOODS_ALONE.search(figure.clause) or APPRAISED.search(figure.sentence)
    return figure.role == "item_value" and bool(says_so) and not _WITH_CASH.search(figure.clause)


def is_about(figure: Figure, total: Decimal) -> bool:
    """Whatever its words, it may sum up: it takes nothing anew, and is near `total`."""
    is_new = figure.is_firm or figure.has_verb or ONCE_MORE.search(figure.sentence)
    looks_back = TOTALLING.search(figure.clause) or _LOOT.search(figure.clause)
    return bool(looks_back) and not is_new and abs(figure.amount.value - total) * 5 < total


def is_loot_spent(figure: Figure) -> bool:
    """Of a crime's own money. That from a resale is another matter."""
    is_of_money = figure.role in ("other", "recalled")
    return (
        is_of_money
        and bool(_OWN_MONEY.search(figure.sentence))
        and not SELLING.search(figure.sentence)
    )


def is_claimed(figure: Figure) -> bool:
    """A value for which there is only the victim's word."""
    is_a_value = figure.role == "item_value" and not figure.is_firm
    return is_a_value and bool(_THE_VICTIMS_WORD.search(figure.sentence))


def is_asked(figure: Figure) -> bool:
    return figure.role == "paid" and bool(_ASKED.search(figure.clause))


def is_beaten_down(demand: Figure, then: Figure) -> bool:
    """As in 勒索3万元，实际得款1万元."""
    is_extorted = _EXTORTED.search(demand.clause) and _IN_FACT.search(then.clause)
    return bool(is_extorted) and then.role == "stolen_money" and then.follows(demand)


def is_only_due(figure: Figure) -> bool:
    """Demanded or agreed."""
    return is_asked(figure) or (figure.role == "paid" and bool(_AGREED.search(figure.clause)))
