"""The words that tell of a taking, or of a failure to take."""

import re

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.money import TAKEN, figure_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

_FORCE = "(?:持[刀枪械棍]|暴力|威胁|殴打|胁迫|捆绑|按倒|逼)[^。]{0,60}?"
TRICK = (
    "谎称|虚构|冒充|[编捏伪]造|假[冒扮]|冒用|虚假|隐瞒真相|碰瓷|透支|为(?:由|名|借口|幌子)"
    "|[无没]有?[^，。]{0,8}(?:货源|能力)"
)
# Where two fit, the first of these decides.
VERBS = {
    "robbery": Pattern(
        f"抢劫|劫[取得走]|{_FORCE}(?:抢[走得取去]|搜走|夺走)", finds=["持刀抢走", "劫得"]
    ),
    "snatching": Pattern("抢夺|抢[走得取去]|夺[走取得]|[扯拽抓]走|飞车", finds=["抢走"]),
    "extortion": Pattern(
        "敲诈|勒索|讹[诈得]|(?:威胁|要挟|恐吓)[^。]{0,60}?(?:索[要取得]|[逼迫]使?)", finds=["敲诈"]
    ),
    "embezzlement": Pattern(
        "侵[占吞]|贪污|截留|利用[^。]{0,30}(?:职务|工作)[^。，]{0,4}便|拒不[退归交返]还",
        finds=["利用职务之便"],
    ),
    "theft": Pattern("[盗窃偷扒][得走取窃]|[偷行]盗|[行偷]窃|盗[刷用卖割]", finds=["窃得"]),
    "fraud": Pattern(f"[诈行欺诱被]骗|骗[取得走]|{TRICK}", finds=["骗取"]),
}
CARRYING_OFF = Pattern("[拿骑开搬推牵运拉拎提抱顺搜背扛抓扯拽摘掏]走", finds=["搬走"])
_TAKING = (
    "[盗窃偷骗抢劫夺][得走取出到割去]|[偷盗][开骑搬运拉]走|扒[得走]"
    f"|{CARRYING_OFF}|转走|私自扣[下留]"
    "|[索讹]得|[据占]为己有|转移?[至入到](?=自己|其?本人|其控制)"
)
_COMMITTING = (
    "[盗扒行偷]窃|偷盗?|盗[卖挖采伐刷用]|[盗窃]至"
    "|[诈行]骗|抢[劫夺]|敲诈(?:勒索)?|勒索|侵[占吞]|贪污|截留|[不未](?:上交|交回)"
)
_AS_A_NOUN = (
    "[的罪案\n]|犯罪|所得|得来|而来|事实|行为|数额|金额|目标|工具|款|[^，。]{1,6}的(?:事实|经过)"
)
ACT = Pattern(
    f"(?<![被所])(?>{_TAKING}|{_COMMITTING})(?!{_AS_A_NOUN})|实施(?:盗窃|诈骗|抢[劫夺])|未得逞",
    finds={"邵青窃得手机": "窃得", "将车骑走": "骑走"},
    ignores=["被盗手机", "犯盗窃罪", "明知是盗窃所得"],
)
PLANNING = Pattern(
    "(?:[预合共密]谋|伺机|商[量议定]|提议|约定|准备(?=进行|实施)|产生|起意|相约|邀约|寻找|准备继续)"
    "[^，。]{0,12}?(?:[盗行扒偷][窃盗]?|窃取|[诈行]骗|骗取|抢[劫夺])",
    finds=["预谋盗窃"],
)
FAILED = Pattern(
    "未能?得[逞手]|未遂(?![金数]额|部分)|未果|未能?成功|尚未实施|没有?得[逞手]|作罢"
    "|(?<=报警，|识破，|怀疑，)(?:未予?|没有|拒绝)(?:[支给交]付|付款|转账)"
    "|(?P<nothing>[未没无]有?能?(?:[盗窃偷骗抢劫][得走取到]|[找翻搜]到|发现有?(?:[财值可现贵]|价值))"
    "|(?:无|没有)[^，。人]{0,4}(?:财物|值钱|现金|贵重|可[盗偷])|一无所获|空手|未能?[撬打]开)",
    finds=["未得逞", "没有找到", "无财物"],
)
_CAUGHT = "[^。，]{0,8}被[^。，]{0,12}(?:发[现觉]|抓|识破|制止)"
INTENDED = Pattern(
    "(?:欲|准备(?![的好])|[企试意]图|正在)[^。，]{0,30}?[盗窃偷骗抢]"
    f"|(?:[盗窃](?:(?:（[^（）]*）|[^。，（]){{0,40}}(?:时|过程中))?|(?:翻[找动]|[撬剪砸割拆搬]|搜寻|物色|正在|作案)[^。，]{{0,20}}(?:时|过程中))，?{_CAUGHT}|识破",
    finds=["欲窃", "盗窃时被发现", "翻找财物时被发现"],
)
_SWINDLED = Pattern("被骗(?:人民币|现金|[共合]计)*$", finds=["被骗"])
_RECOVERED = Pattern("追[回缴]|[发返]还|[缴查]获|扣押", finds=["追回"])
LATER = Pattern(
    "明知[^。]{0,6}[是系]|抓获|另查|案发后|归案|到案|承认|发现[是系]|怀疑|共实施", finds=["明知是"]
)
OTHER_CRIME = Pattern(
    "贩卖毒|非法持有|容留|伪造[^，。]{0,8}(?:印章|证件)(?:罪|的?事实)|醉酒驾|酒后驾驶[^。]*责任|抗拒抓捕",
    finds=["抗拒抓捕"],
)


def unplanned(text: str) -> str:
    return PLANNING.sub(lambda plan: " " * len(plan[0]), text)


def act_in(text: str) -> int | None:
    return act.end() if (act := ACT.search(unplanned(text))) else None


def failure_in(text: str) -> re.Match[str] | None:
    return FAILED.search(text) or INTENDED.search(unplanned(text))


def deeds_in(facts: Facts, part: Span) -> list[Span]:
    """The words for the taking, but not where a receiver or the police speak of it."""
    passage = facts.reading.passage(part)
    acts = (passage.at(act).span for act in ACT.finditer(unplanned(passage.text)))
    return [s for s in acts if not LATER.search(facts.sentence_before(s[1]))]


def has_money(facts: Facts, span: Span, *roles: str) -> bool:
    return any(figure_of(facts, a).role in (*TAKEN, *roles) for a in facts.amounts.within(span))


def _is_lost(facts: Facts, span: Span) -> bool:
    return any(
        _SWINDLED.search(facts.reading.before(a.span[0])) for a in facts.amounts.within(span)
    )


def has_loot(facts: Facts, span: Span) -> bool:
    reading = facts.reading
    goods = (e for e in facts.entities.within(span) if e.label == "stolen_item")
    kept = (not _RECOVERED.search(reading.before(e.start) + reading.after(e.end)) for e in goods)
    return any(kept) or has_money(facts, span, "paid") or _is_lost(facts, span)
