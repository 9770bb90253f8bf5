"""Theft."""

from legal_ner_core.charges.family import Family
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER
from legal_ner_core.text.pattern import Pattern

_TAKING = "[盗窃偷][得走取出到割去]|[偷盗][开骑搬运拉]走|扒[得走]|[拿骑开搬推牵运拉拎提抱顺]走"
_STEALING = "[盗扒行偷]窃|偷盗?|盗[卖挖采伐]|[盗窃]至"
_AS_A_NOUN = "[的罪\n]|犯罪|所得|得来|事实|行为|数额|金额"
_CAUGHT = "[^。，]{0,8}被[^。，]{0,12}(?:发[现觉]|抓)"

THEFT = Family(
    domain="theft",
    word_columns=("place", "suspect", "victim", "stolen_item", "tool"),
    sum_columns=("item_value", "stolen_money", "proceeds"),
    act=Pattern(
        f"(?<![被所])(?>{_TAKING}|{_STEALING})(?!{_AS_A_NOUN})|实施盗窃|未得逞",
        finds={"邵青窃得手机": "窃得", "将车骑走": "骑走"},
        ignores=["被盗手机", "犯盗窃罪"],
    ),
    planning=Pattern(
        "(?:[预合共密]谋|伺机|商[量议定]|提议|产生|起意|相约|寻找|准备继续)"
        "[^，。]{0,6}?[盗行扒偷][窃盗]?",
        finds=["预谋盗窃"],
    ),
    approach=Pattern(
        "[窜趁]|乘[^。]{0,20}之[机际]|[进潜]入|来到|伙同|采[用取]|随身|撬"
        "|被告人[^。]{0,100}在[^。]{0,100}被害人",
        finds={"趁无人之机": "趁", "潜入仓库": "潜入"},
    ),
    completed=Pattern(
        "(?<![未无没欲被所])(?<!未能)(?<!没有)(?<!准备)(?<!企图)(?:[盗窃偷][得走]|扒得)(?!的)",
        finds=["窃得"],
        ignores=["未窃得财物", "盗走的手机"],
    ),
    failed=Pattern(
        "未得逞|未能得逞|未遂|未果|未得手|未成功|尚未实施"
        "|[未没无]有?能?(?:[盗窃偷][得走取到]|找到|发现[财值可现])",
        finds=["未得逞", "没有找到"],
    ),
    intended=Pattern(
        "(?:欲|准备(?![的好])|企图|正在)[^。，]{0,30}?[盗窃偷]"
        f"|[盗窃](?:[^。，]{{0,20}}时)?，?{_CAUGHT}",
        finds=["欲窃", "盗窃时被发现"],
    ),
    other_crime=Pattern(
        "骗[取得走]|诈骗|抢[走得劫夺]|劫[取得走]|夺[走取]|贩卖|非法持有|敲诈|抗拒抓捕|飞车|逼迫|威胁|交出",
        finds=["骗取", "抢走"],
    ),
    count=Pattern(f"(?:盗窃|作案)(?:共计?)?(?P<it>{SMALL_NUMBER})[起次]", finds={"作案3起": "3"}),
)
