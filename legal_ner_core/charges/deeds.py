"""The words that tell of a taking, or of a failure to take."""

import re

from legal_ner_core.charges.cues import CARRYING, STRUCK_OUT
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.money import TAKEN, figure_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

_VIOLENCE = "持[^，。]{0,3}?[刀枪械棍匕]|暴力|殴打|捆绑|[按推踢打]倒|[掐勒捂]住|击打|[捅砍刺打]伤"
_TEARING = "[摘扯拽撸][走下]|强行[拿取搜夺]"
_FORCE = f"(?:{_VIOLENCE}|威胁|胁迫|恐吓|逼)[^。]{{0,200}}?"
_GRABBING = "抓走|[抓拿抱]起(?![^，。]{0,6}[刀棍棒斧砖])[^。]{0,30}(?:逃|[就便]跑)"
TRICK = (
    "[谎假佯诈声自宣]称|信以为真|虚构|冒充|[编捏伪]造|假[冒扮]|冒用|虚假|隐瞒|碰瓷|透支|为(?:由|名|借口|幌子)"
    "|[无没]有?[^，。]{0,8}(?:货源|能力)"
)
# Where two fit, the first of these decides.
VERBS = {
    "robbery": Pattern(
        f"抢劫|劫[取得走]|{_FORCE}(?:抢[走得取去]|搜走|夺[走下]|{_TEARING}|{STRUCK_OUT})"
        f"|(?:{_VIOLENCE})[^。]{{0,40}}交出|刀，?威胁[^。]{{0,20}}交出",
        finds=["持刀抢走", "劫得"],
    ),
    "snatching": Pattern(
        f"抢夺|抢[走得取去]|夺[走取得过]|[扯拽]走|{_GRABBING}|飞车(?:××)?", finds=["抢走"]
    ),
    "extortion": Pattern(
        "敲诈|勒索|讹[诈得]|(?:威胁|要挟|恐吓)[^。]{0,60}?(?:索[要取得]|[逼迫]使?|强[收要索]|收取)",
        finds=["敲诈"],
    ),
    "embezzlement": Pattern(
        "侵[占吞]|贪污|截留|套取|虚[列报]|拒不[退归交返]还|担任[^。]{0,80}[据占]为己有"
        "|利用[^。]{0,30}(?:职务|工作)[^。，]{0,4}便|利用[^。，]{0,8}(?:担任|负责|[保经]管|经手)[^。，]{0,24}便",
        finds=["利用职务之便"],
    ),
    "theft": Pattern(
        f"[盗窃偷扒][得走取窃]|盗[去到出]|[偷行]盗|[行偷]窃|盗[刷用卖割]|{STRUCK_OUT}",
        finds=["窃得"],
    ),
    "fraud": Pattern(f"[诈行欺诱被]骗|骗[取得走]|{TRICK}", finds=["骗取"]),
}
CARRYING_OFF = Pattern(
    f"(?<![未没])(?<![未没]被)(?:[{CARRYING}]走|取走(?=[车屋室店柜包]内)|(?<=[柜台屉包箱车][内里中])取走)",
    finds=["搬走"],
)
_TAKING = (
    "[盗窃偷骗抢劫夺][得走取出到割去]|夺过(?![^，。]{0,6}[刀棍棒])|[偷盗][开骑搬运拉]走|扒[得走出取]"
    f"|{CARRYING_OFF}|{STRUCK_OUT}|转走|(?:私自|秘密|偷偷|悄悄)(?:扣[下留]|[运转带拿取]出|转[账帐])"
    f"|{_GRABBING}|强行[摘扯拽拿取搜夺]|强[收索]|套取|归其?(?:个人|自己)所有"
    "|[索讹]得|[据占]为己有|转移?[至入到](?=自己|其?本人|其控制)"
)
_COMMITTING = (
    "[盗扒行偷]窃|偷盗?|盗[卖挖采伐刷用]|[盗窃]至"
    "|[诈行]骗|抢[劫夺]|敲诈(?:勒索)?|勒索|侵[占吞]|贪污|截留|[不未](?:上交|交回)"
)
_AS_A_NOUN = (
    "[的罪案\n]|犯罪|所得|得来|而来|事实|部[分份]|行为|数额|金额|目标|工具|款|[^，。]{1,16}的(?:事实|经过)"
    "|上述[^，。]{0,4}后"
)
ACT = Pattern(
    f"(?<![被所])(?>{_TAKING}|{_COMMITTING})(?!{_AS_A_NOUN})|实施(?:盗窃|诈骗|抢[劫夺])|未得逞",
    finds={"邵青窃得手机": "窃得", "将车骑走": "骑走"},
    ignores=["被盗手机", "犯盗窃罪", "明知是盗窃所得"],
)
PLANNING = Pattern(
    "(?:[预合共密]谋(?:，[意企]图)?|伺机|商[量议定]|提议|[约决]定|准备(?=进行|实施)|产生|起意|相约|邀约|寻找|准备继续)"
    "[^，。]{0,12}?(?:[盗行扒偷][窃盗]?|窃取|[诈行]骗|骗取|抢[劫夺])",
    finds=["预谋盗窃"],
)
_NO_CRIME = "协商|调解|联系|追[赶讨要]|[寻查]找|催[要讨收还]|讨要|[还退]款|目标|销赃|变卖|出售"
FAILED = Pattern(
    f"未能?得[逞手]|未遂(?![金数]额|部分)|(?<!{_NO_CRIME})(?<!多次索要)[未无]果|未能?成功|尚未实施|没有?得[逞手]|作罢"
    "|(?<=报警，|识破，|怀疑，)(?:未予?|没有|拒绝)(?:[支给交]付|付款|转账)"
    "|索[要取][^。]{0,30}(?:未予?|没有|拒绝)(?:[支给交]付|付款|转账)"
    f"|[未没]能[夺带{CARRYING}][走出下]|拒绝?赔"
    "|(?<=[钱款])并?(?:未|没有)能?(?:[支给交]付|[汇转]出)|被[^，。]{0,8}(?:劝阻|止付)"
    "|(?P<nothing>[未没无]有?能?(?:[盗窃偷扒骗抢劫][得走取到]|(?:[盗偷]窃|××)到|(?:获[得取]|取得|得到|拿到)(?:任何)?[财钱]"
    "|[找翻搜寻觅][到得]|发现有?(?:[财值可现贵钱]|价值|任何))"
    "|(?:无|没有)[^，。人]{0,4}(?:财物|值钱|现金|贵重|可[盗偷])|一无所获|分文未得(?!到)|空手|未能?[撬打]开)",
    finds=["未得逞", "没有找到", "无财物"],
    ignores=["被害人追赶未果"],
)
_DISTURBED = "听[见到]|惊[醒动]|触[发动]|警报|报警器"
_CAUGHT = f"[^。，]{{0,8}}(?:被[^。，]{{0,12}}(?:发[现觉]|抓|识破|制止)|{_DISTURBED})"
INTENDED = Pattern(
    "(?:欲|准备(?![的好])|[企试意]图|正在)(?:行?××|[^。，]{0,30}?(?<![被所盗])[盗窃偷骗抢])"
    f"|(?:[盗窃](?:(?:（[^（）]*）|[^。，（]){{0,40}}(?:时|过程中))?|(?:翻[找动]|[撬剪砸割拆搬]|[启发]动|搜寻|物色|正在|作案)[^。，]{{0,20}}(?:时|过程中))，?{_CAUGHT}|识破"
    "|刚[^。，]{1,16}[即就便]被[^。，]{0,12}(?:发[现觉]|抓)",
    finds=["欲窃", "盗窃时被发现", "翻找财物时被发现"],
)
RUMMAGING = Pattern("翻[找动寻]|搜身|搜[寻找][^，。]{0,4}(?:财物|钱|现金)", finds=["翻找"])
MEDDLING = Pattern(
    f"{RUMMAGING}|[撬剪砸钻]|踹开?[^，。]{{0,6}}门|[攀翻爬][爬上入进窗墙]|伸[进入向手]|潜入|入[室户]|拉[开动]?[^，。]{{0,8}}车门|开锁",
    finds=["撬", "伸进"],
)
GIVING_UP = Pattern(
    f"{MEDDLING}[^。]{{0,50}}?(?:放弃|[打撬]不开|抓住|尚?未[搬运带拿骑][离走出]|[没未]有?拿|警报|报警器"
    "|被[^。，]{0,16}发现[^。]{0,20}逃|[因见][^。，]{1,16}，?[而便遂即就](?:逃|离|走))",
    finds=["撬锁，因打不开"],
    ignores=["撬锁后将车骑走，逃离现场"],
)
_STOPPED = Pattern("发[现觉]|抓|识破|制止|逃|离开|放弃|报警", finds=["发现"])
_SWINDLED = Pattern("被骗(?:人民币|现金|[共合]计)*$", finds=["被骗"])
_RECOVERED = Pattern("追[回缴]|[发返归]还|[缴查起]获|缴回|扣押", finds=["追回"])
LATER = Pattern(
    "明知[^。]{0,6}[是系]|抓获|另查(?!明?[，：]?[^。]{0,12}\\d月)|谅解|案发后|归案|到案|承认|发现[是系]|怀疑|共实施",
    finds=["明知是"],
)
OTHER_CRIME = Pattern(
    "贩卖毒|收取毒资|非法持有|容留|伪造[^，。]{0,8}(?:印章|证件)(?:罪|的?事实)|醉酒驾|酒后驾驶[^。]*责任|抗拒抓捕",
    finds=["抗拒抓捕"],
)


def unplanned(text: str) -> str:
    return PLANNING.sub(lambda plan: " " * len(plan[0]), text)


def act_in(text: str) -> int | None:
    return act.end() if (act := ACT.search(unplanned(text))) else None


def failure_in(text: str) -> re.Match[str] | None:
    return FAILED.search(text) or INTENDED.search(unplanned(text))


def is_stopped(text: str) -> bool:
    return bool(FAILED.search(text) or _STOPPED.search(text))


def is_only_meant(text: str) -> bool:
    """It tells what someone set out to do, and not how that ended."""
    return bool(INTENDED.search(text)) and not is_stopped(text)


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
