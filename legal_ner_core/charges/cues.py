"""Tell from the words around an amount whether it was taken, returned, got by resale or lost."""

from typing import Literal, cast

from legal_ner_core.charges.facts import Facts
from legal_ner_core.judgment.values.amounts import Amount
from legal_ner_core.text.names import COMMON_SURNAMES
from legal_ner_core.text.pattern import Pattern

Role = Literal[
    "item_value",
    "stolen_money",
    "proceeds",
    "returned",
    "compensation",
    "damage",
    "paid",  # It changed hands, which in a fraud may be the taking itself.
    "bought",  # What the owner once paid for the goods.
    "recalled",  # Cash that is spoken of as already taken.
    "other",  # A fine, a share of the loot, a price that was only asked.
    "unknown",
]

_COUNTED = (
    r"[\d一二两三四五六七八九十][余多]?[元部辆台个条只头件枚块双套包盒袋瓶根]|\d余?(?:公?斤|吨)"
)
# Published facts may have the name of the crime struck out, even where it is the verb.
STRUCK_OUT = Pattern(
    f"(?<![×、》以成犯在下嫌的被\\da-z{COMMON_SURNAMES}])(?<![判单]处|害人|告人|伺机|[预合共密]谋)××"
    "(?![×的家放停所在伙于至和及与、时罪牌]|犯罪|事实|部分|[小社]区|[省市县区镇乡路街号]|村(?!民))"
    r"(?!\d+(?:[年、]|\.[12]\d{3}年))"
    f"(?=了|[^，。；×]{{0,24}}(?:现金|人民币|价值|[被受]害人|[失事]主|(?:{_COUNTED})(?!月))|(?<=，××)[^。]{{0,40}}价值)",
    finds={"趁人不备，××贺岚的手机一部": "××", "入户××现金": "××"},
    ignores=["被告人王××持刀一把", "判处××六个月", "至××小区2号楼", "一、××罪"],
)
# Each makes a verb with 走, "away".
CARRYING = "拿骑开搬推牵运拉拎提抱顺搜背扛抓扯拽摘掏抽捞装挖载拖端揣抬挑钩夹"
_TAKING = (
    "[盗窃偷扒骗抢劫夺][得走取窃去到出]|盗[刷用转]|[诈行]骗|抢[劫夺]|敲诈|勒索|[索讹]得|侵[占吞]|贪污|截留|套[取现]"
    f"|[取转划掳带{CARRYING}]走|取[现出]|取款(?!人)|提款|支取|刷卡|透支|[据占]为己有|[盗骗偷抢]了"
    "|转移?[至入到](?=自己|其?本人|其控制)|[不未]予?(?:上交|交回|入[账帐])"
    "|(?:私自|秘密|偷偷|悄悄)(?:[转带拿取]出|转[账帐])|归其?(?:个人|自己)所有|[向给]自己[^，]{0,6}转[账帐入款]"
    f"|{STRUCK_OUT}|^××$"
)
PAYING = (
    "[转汇][账帐款给入进至到出了来去]|交[给付纳出了予]|支付|[付借送打]给|[给预垫]付|缴纳|打[款入]|打了(?=.笔)|送[去来]|发[送给]红包"
    "|(?<![应对赔偿拒兑止未不])付[清了款]?(?![息之])|[补交][齐足清]|[先再又续]交(?![易谈往涉流])|投资"
)
RECEIVING = "(?<!发放)借[款得了钱]|收[取到受下费]|强收|索[要取]"
AGREEING = "谈[定妥好]|商定|[降减][至到为]"
_CUE = Pattern(
    f"(?P<recalled>(?:[所被](?:{_TAKING}|[盗窃骗抢偷])|(?:{_TAKING})(?:的|所得))|赃款|涉案)"
    "|(?P<other>罚[金款没]|分[得给了到赃]|各分得?|好处费|报酬|酬劳|挥霍|花[费掉销了去]|花(?:人民币)?$|支出|用于|剩[余下]|尚[有欠余]"
    "|其余(?!.{0,12}价|.{0,4}损失)|面[值额]|承诺|约定|许诺|余额|欠(?!条)|未遂"
    "|[仅只][^，]{0,6}(?:上交|交回|入[账帐])|[标报开要出]价|议定|总价款|载明"
    "|额度|票面|利息|本息|滞纳金|造价|月薪|注册资[本金]|(?<=[内中里]有)存款)"
    "|(?P<bought>[购买][买得入进]?时|原价|[购进]价|购[置买入]价)"
    "|(?P<compensation>赔偿|补偿|赔付|赔[给了])"
    "|(?P<returned>退[赔还缴出回赃给款了]|退(?=被害人|.{2,4}(?:现金|人民币))|补[交缴]|(?<![未不])[发返归偿交]还|返[给回]|还[款给了清]|已还|追[回缴还]|扣押|查扣|[缴查起]获|[上收搜]缴|搜出)"
    "|(?P<proceeds>销赃|[变转出]卖|卖[得给了出掉与予]|[销出转]售|售[得给予]|典当|[抵质]押|收购(?![商站点人])|当[得给]|换[了得取]"
    "|(?<!所)[得获]得?赃?款|[获得牟]利|[非违]法所得)"
    "|(?P<damage>(?:修[复理车]|[维抢]修)(?![部厂店铺间工点])|[损毁][坏毁]|[被所][砸撬剪割毁损烧][坏碎破毁断]?|被[^，盗窃偷]{1,3}[坏碎破烂]|[砸撬剪割弄][坏碎破毁断]的|车损|(?:更换|重[配装])[^，]{0,8}(?:费|花[去了]|支[付出]|用去)"
    "|(?:造成|致)[^，]{0,12}(?:[门窗锁柜]|玻璃|车辆|设[备施])[^，]{0,6}损失)"
    f"|(?P<taken>{_TAKING}|[内中里]装?有|内[含装]|装有)"
    f"|(?P<paid>{PAYING}|{RECEIVING}|开口要|{AGREEING}|充值|存入|消费|损失)"
    "|(?P<value>价值|单价|价格|估[价值]|作价|鉴定[价为]|取整|计价|认定为|[折计]合|[价市总]值|共价|(?<![充面])值(?![班钱勤]))",
    finds={"退赔贺岚": "退赔", "被砸坏的车窗": "被砸坏", "所盗现金": "所盗", "骗取": "骗取"},
)
TAKEN_AFTER = Pattern(
    f"(?:（[^（）]*）|[^，将把（]){{0,60}}?(?:{_TAKING}|调包)(?!的)", finds=["现金盗走"]
)
_PAID_AFTER = Pattern("(?:现金|人民币)?[交转汇付][给予]", finds=["交给"])
_GIVEN_BACK = Pattern(
    "[^，、]{0,16}?(?:(?<!未)(?P<returned>[发返退归]还|还给|追回|退[赔缴回给]|扣押)|(?P<compensation>赔偿))",
    finds=["已发还"],
)
_USED_UP = Pattern(
    "面[值额]|[^，、及和并]{0,8}?(?:挥霍|用于|分给|好处费|报酬|罚金|平分|(?:存入|上交|交回)(?:公司|单位))",
    finds=["已挥霍"],
)
_AT_A_PRICE = Pattern(
    "以(?:每.{1,2})?(?:人民币|[总单]价|[\\d.]+[万余]*元[、和及])*$",
    finds={"后以": "以", "以600元和": "以600元和"},
)
SELLING = Pattern("[卖售销当押]|收购|转让|处理", finds=["卖"])
_PRETEXT = Pattern("谎称|声称|虚构|提出|需要?|要求|[可能]以?[获赚得]", finds=["谎称"])
_AS_A_PRETEXT = Pattern("[^，]{0,20}为(?:由|名|诱饵|借口)", finds=["保证金为由"])
_WITH_A_STOLEN_CARD = Pattern(
    "(?:盗[刷用]|偷用|[盗窃][^。]{0,20}(?:卡|手机))[^。]*(?:消费|充值)[^，]*$",
    finds=["盗刷银行卡，并消费"],
)
_EXPENSE = Pattern("(?:医[疗药]|误工|诉讼|鉴定)费", finds=["医疗费"])
_MADE_TO_PAY = Pattern("(?:让|要求|[迫诱]使)被害人", finds=["让被害人"])
_CLAIMED = Pattern(
    "(?:[谎声宣佯诈自]称|^[并还]?称|[承许]诺|谎报|告知)(?!.*(?:骗|[转汇交付]给|转账))",
    finds=["谎称"],
    ignores=["谎称代购骗取"],
)
_GAINED = Pattern("(?:[得获]得?赃?款|获[得取利]|到手|实[得收])[^，]{0,8}$", finds=["得款"])
_TAKEN_BEFORE = Pattern(
    f"(?:{_TAKING})[^，]*元[^又另再]*$", finds={"骗取9万元，从中": "骗取9万元，从中"}
)
_DEMANDED_BEFORE = Pattern("(?:敲诈|勒索)[^。]*元[^。]*实[际得]", finds=["勒索3万元，实际"])
_THE_REST = Pattern("^余[款下]的?(?:人民币)?$", finds=["余款"])
_PRINCIPAL = Pattern(
    "(?:欠|透支|未[偿归]?还)[^，、元息]{0,12}本金[^，、元息]{0,8}$", finds=["欠本金"]
)
_BESIDE_THE_PRINCIPAL = Pattern("本金[^。]*(?:利息|本息|滞纳金|费用)", finds=["本金3万元，利息"])
_BY_WORDS = Pattern("骗|谎称|虚构|敲诈|勒索|索[要取]|要挟|威胁", finds=["索要"])
_BROKEN = Pattern(
    "[砸撬剪割打损毁弄][坏碎破毁断][^，盗窃偷]{0,10}，?[^，盗窃偷]{0,8}$",
    finds=["砸碎车窗玻璃（价值"],
)
_BREAKING = Pattern(
    "(?<=[砸撬打踹踢摔撞碰弄撕扯剪割划损压拆烧])[坏碎烂毁破][^，盗窃偷、将把后走]{0,16}$",
    finds={"踹坏价值": "坏价值"},
)
_BOUGHT = Pattern("的?(?:价格)?(?:购[买得入]|买[来的得])", finds=["购买"])
_AS_A_TOOL = Pattern("携带|[使利]用|事先|事前", finds=["携带"])
_CHANGING_HANDS = Pattern(
    "的?(?:价格|[低高]价)?(?:将[^，]{0,8})?(?:予以)?(?:[买收]下|收购|[卖售][给予与](?!被害人)|抵[给债偿])",
    finds=["将其买下"],
)
_A_RECEIVER = Pattern(
    "(?:明知|知道)[^。]{0,30}所得|知[^。]{0,30}(?:赃[物款车]|[偷抢骗]来|来路)|来路不[正明]|掩饰、隐瞒",
    finds=["知是赃物"],
)
_COERCED = Pattern("[迫诱]使|诱骗|[逼被强胁]迫|逼|[强勒]令|强行", finds=["迫使"])
_AMENDS = Pattern("案发后|归案后|诉讼中|审理[期中过]", finds=["案发后"])
_WRECKING = Pattern("[砸撬剪割打损毁弄][坏碎破毁断][^盗窃偷]*损失", finds=["砸毁灯箱（损失"])
_HARM_TO_A_THING = Pattern(
    "(?:(?![被共合总累计致造实]|经济|财[物产]|公司|单位|人).){2,10}损失(?:为|人民币)*",
    finds=["车窗损失"],
)
_RUINED = Pattern(
    "的[^，、盗窃偷]{1,8}(?:报废|[损毁][坏毁]|[砸撬摔打弄][坏碎破烂])$", finds=["的门锁报废"]
)
_LISTED_CASH = Pattern(
    "(?:[、及和有]现金|[^元][、及和]人民币)[^，、价值元]*元?$",
    finds={"手机及现金90元": "及现金90元"},
    ignores=["价值900元、人民币80元"],
)
_ON_PAPER = Pattern(
    "的[^，、]{0,6}(?:[运货账]单|[欠借收]条|发票|收据|合同|协议)(?![诈骗款])", finds=["的借条"]
)
_LEFT_BEHIND = Pattern("[^，、]{0,6}[未没]有?被?[盗窃偷抢拿取带动]", finds=["未被拿"])
_A_FAKE = Pattern("）?的(?:假|仿[制冒真]|高仿|[伪劣][劣质]|赝)", finds=["的假"])
_OUT_OF = Pattern("从[^，]*[有的][^，元]*$", finds=["从贺岚装有", "从抽屉里的"])
_OF_THE_VICTIM = Pattern("的(?:[被受]害人|[失事]主|[男女]子)", finds=["的被害人"])
_FOR_CARRIAGE = Pattern(
    "^(?:(?!被害人|要求).)*(?:支付|[交付]纳?了?)[^，]{0,2}(?:租金|[运车油]费)$",
    finds=["邵青付车费"],
)
_SOME_OF_IT = Pattern("[^，]{0,8}[中内里][^，]*元", finds=["的钱包中抽走200元"])
_PASSING_OFF = Pattern("冒充|假[冒充]|谎称|以次充好", finds=["冒充"])
_FACE_VALUE = Pattern("面[值额][^，、元]{0,8}$", finds=["面值为"])
_A_VOUCHER = Pattern("的?[^，、]{0,8}[卡券票]", finds=["的购物卡"])
_BALANCE = Pattern(
    f"(?:{_TAKING})(?![^，]*剩)[^，元（]{{0,24}}(?:余额|存款)(?:人民币|[共合]?计)*$",
    finds=["转走账户余额"],
)
_PART_OF_THE_LOOT = Pattern(
    "(?:[被所][盗骗窃抢]|赃)[^，]{0,4}中的?(?:人民币|现金)*$", finds=["被骗钱款中的"]
)
_BOUGHT_WITH_LOOT = Pattern(
    "(?:赃款|[盗骗窃][得来]的[钱款现]|该款)[^，]*[购买]", finds=["赃款购买"]
)
_LOOKING_BACK = Pattern("谅解|承认|供认", finds=["谅解"])
_A_WHOLE = Pattern("中的", finds=["中的"])
_TO_A_VICTIM = Pattern("[^，]{0,20}[卖售][给予与]被害人", finds=["的价格卖给被害人"])
_PAYING_SOMEONE = f"(?:{PAYING})(?![^，]{{0,8}}[赔补]偿)[^，元]{{0,8}}?"
_REFUSED = Pattern(f"(?:拒绝|未予?|没有)再?(?:{PAYING}|交)[^，元]*$", finds=["拒绝再交"])
_URGED = Pattern(f"^[^按应照依]*(?:要求|催促)[^，]{{0,6}}(?:{PAYING})", finds=["要求再缴纳"])
_NOT_PAID = Pattern("^[^元]*(?:拒绝|未再|未予)", finds=["，贺岚未再"])
_WHAT_IT_WAS_FOR = Pattern(
    f"(?P<verb>(?:{_TAKING}|(?:收取|索要)被害人)[^，]{{0,16}}?|{_PAYING_SOMEONE})"
    "(?:[赔补]偿[款金]|好处费|报酬|利息|(?<=[了清齐付])(?:剩[余下]|其余))",
    finds=["骗取医疗补偿款", "补齐了剩余"],
)
_ONLY_A_FIGURE = Pattern(
    "(?:[^，]{0,4}[共合总累小]计|共|计|分别[为是]?|[为是约]|[金数总][额价]|现金|人民币|等|其中.{0,12}"
    r"|(?:同|\d{4})年|\d+[月日]|[\d.]++[万余]*元[、和及]|[第前后].[笔次期]|每[次期月周天])*",
    finds=["共计人民币", "分别为300元和", "5月6日"],
)
CASH = Pattern("现金|钱款|[货赃]款|零钱|硬币", finds=["现金"])


def cues_in(text: str) -> list[str]:
    return [cue.lastgroup or "" for cue in _CUE.finditer(text)]


def role_by_wording(facts: Facts, amount: Amount, clause: str, sentence: str) -> Role:
    after = facts.reading.after(amount.span[1])
    cues = cues_in(_WHAT_IT_WAS_FOR.sub(r"\g<verb>", clause))
    is_passed_off = _PASSING_OFF.search(sentence) and "taken" not in cues_in(sentence)
    if is_passed_off and _AT_A_PRICE.search(clause) and SELLING.search(after):
        return "paid"
    if _CHANGING_HANDS.match(after) and "taken" not in cues and "价值" not in clause[-6:]:
        return "proceeds"
    is_valued = cues[-1:] == ["value"] and "掩饰" not in clause
    if _A_RECEIVER.search(sentence) and not is_valued and "分得" not in clause:
        return "proceeds" if SELLING.search(sentence + after) else "other"
    if _PRINCIPAL.search(clause):  # A card fraud is of the principal alone.
        return "stolen_money"
    if _BESIDE_THE_PRINCIPAL.search(sentence) and not {"returned", "taken"} & {*cues}:
        return "other"
    named = facts.mentions.within((amount.span[0] - len(clause), amount.span[0]))
    last = facts.mentions.within((amount.span[0] - len(sentence), amount.span[0]))[-1:]
    is_a_loss = _BY_WORDS.search(sentence) or any(mention.label == "victim" for mention in last)
    if _FOR_CARRIAGE.search(clause) and not is_a_loss:
        return "other"
    is_harmed = _HARM_TO_A_THING.fullmatch(clause) and not (named or _BY_WORDS.search(sentence))
    if _WRECKING.search(clause) or ((is_harmed or _RUINED.match(after)) and "taken" not in cues):
        return "damage"
    if _AT_A_PRICE.search(clause):
        if _TO_A_VICTIM.match(after):
            return "paid"
        is_sold = SELLING.search(facts.sentence_after(amount.span[1])[:60])
        return "proceeds" if is_sold and "约定" not in clause else "other"
    is_claimed = _CLAIMED.search(clause) and not TAKEN_AFTER.match(after[:2])
    if _EXPENSE.search(clause) and _MADE_TO_PAY.search(clause):
        return "paid"
    if (_EXPENSE.search(clause) and "taken" not in cues) or is_claimed:
        return "other"
    if _LEFT_BEHIND.match(after) or _A_FAKE.match(after) or _OF_THE_VICTIM.match(after):
        return "other"
    is_urged_in_vain = _URGED.search(clause) and _NOT_PAID.search(
        facts.sentence_after(amount.span[1])
    )
    if (_REFUSED.search(clause) or is_urged_in_vain) and "taken" not in cues:
        return "other"
    if _OUT_OF.search(clause) and _SOME_OF_IT.match(after):
        return "other"
    if _ON_PAPER.match(after) or _PART_OF_THE_LOOT.search(clause):
        return "other"
    if _BOUGHT_WITH_LOOT.search(clause) or (_A_WHOLE.match(after) and "元" in after):
        return "other"
    if _LOOKING_BACK.search(clause) and cues[-1:] == ["taken"]:
        return "recalled"
    if _BALANCE.search(clause):
        return "stolen_money"
    if _FACE_VALUE.search(clause) and _A_VOUCHER.match(after):
        return "paid"  # It is worth that much only if nothing else says what it is worth.
    if _GAINED.search(clause) and not SELLING.search(sentence) and _BY_WORDS.search(sentence):
        is_a_share = _TAKEN_BEFORE.search(sentence) and not _DEMANDED_BEFORE.search(sentence)
        return "other" if is_a_share else "stolen_money"
    if cues[-1:] == ["value"]:
        role = _valued(clause, cues, sentence, after)
        is_cash = _LISTED_CASH.search(clause + facts.text(amount.span))
        return "stolen_money" if role == "item_value" and is_cash else role
    is_taken_after, used = TAKEN_AFTER.match(after), _USED_UP.match(after)
    if _THE_REST.search(clause) and not is_taken_after:
        return "other"
    is_taken_first = used and is_taken_after and is_taken_after.end() <= used.end()
    if used and not is_taken_first and cues[-1:] not in (["taken"], ["proceeds"]):
        return "other"
    if not is_taken_after and "taken" not in cues[-1:] and (back := _GIVEN_BACK.match(after)):
        return cast(Role, back.lastgroup)
    if _AS_A_PRETEXT.match(after) and "taken" not in cues[-1:]:
        return "other"
    if _BOUGHT.match(after) and cues[-1:] not in (["taken"], ["paid"]):
        return "other" if _AS_A_TOOL.search(clause) else "bought"
    # In 退还所骗赃款 and 赔偿损失 the first verb decides.
    ruling = [cue for cue in cues if cue not in ("recalled", "value")]
    if ruling[-1:] == ["paid"] and len(ruling) > 1 and ruling[-2] != "other":
        ruling.pop()
    if is_taken_after and ruling[-1:] in ([], ["paid"], ["other"]):
        ruling = ["taken"]
    if not cues and not ruling and _ONLY_A_FIGURE.fullmatch(clause):
        cues = cues_in(sentence)
        ruling = [cue for cue in cues if cue != "recalled"]
        if ruling[-1:] == ["value"]:
            return _valued(clause, ruling[-2:], sentence, after)
        if ruling[-1:] == ["other"]:
            return "unknown"
    if ruling[-1:] == ["paid"] and _WITH_A_STOLEN_CARD.search(sentence):
        return "stolen_money"
    if ruling[-1:] == ["paid"] and _COERCED.search(clause):
        return "stolen_money"
    if ruling[-1:] == ["paid"] and _AMENDS.search(sentence) and "付" in clause:
        return "compensation"
    if not cues and _PAID_AFTER.match(after) and "taken" not in cues_in(sentence):
        return "paid"
    if not ruling:
        is_asked = not cues and _PRETEXT.search(clause) and not CASH.search(clause)
        return "recalled" if "recalled" in cues else "other" if is_asked else "unknown"
    return "stolen_money" if ruling[-1] == "taken" else cast(Role, ruling[-1])


def _valued(clause: str, cues: list[str], sentence: str, after: str) -> Role:
    """Goods are valued when they are taken, but also when they are damaged or sold."""
    earlier = [cue for cue in cues if cue != "value"]
    is_broken = _BREAKING.search(clause) or _BROKEN.search(sentence)
    if not earlier and is_broken and not TAKEN_AFTER.match(after):
        return "damage"
    if not earlier and len(clause) <= 10:  # As in 车窗被砸坏，价值800元.
        last_clause = sentence.removesuffix(clause).rstrip("，").rpartition("，")[2]
        earlier = [cue for cue in cues_in(last_clause) if cue != "value"][-1:]
        return "damage" if earlier == ["damage"] else "item_value"
    if "damage" in earlier[-1:] or ("损失价" in clause and "被盗" not in clause):
        return "damage"
    if earlier[-1:] in (["compensation"], ["proceeds"]) and "的" not in clause:
        return cast(Role, earlier[-1])
    if "returned" in earlier and "taken" not in earlier[-1:] and "的" not in clause:
        return "returned"
    return "item_value"
