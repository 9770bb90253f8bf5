"""Cut the facts of a drug case into its sales, seizures and shelterings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from legal_ner_core.charges.episodes import passages, without_overviews
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.traders import BUYING, is_a_buyer, is_bought_from_a_defendant
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.drugs import DRUG, EXAMINED, drugs_in
from legal_ner_core.judgment.values.weights import weights_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span

_IN_A_HEADING = r"(?:罪|(?:的?犯罪|的)?(?:事实|部分)|\n|\d{4}年|1[、.])"
ACT = Pattern(
    f"(?P<sheltering>容留(?!他人吸毒{_IN_A_HEADING})|提供[^，。]{{0,12}}(?:场所|房间)"
    "|(?<!提)[供让](?![^，。]{0,4}(?:自己|[本个]人|其吸))(?=[^，。]{2,30}吸食))"
    "|(?P<sale>(?<![所其小买外寄专])(?<!用于|涉嫌)(?>贩卖|[出销贩]售|[卖售贩][给予与出]|(?<!于贩)(?<!嫌贩)卖|赊|交易|代为?购)"
    f"(?![的罪后事地家]|完(?!毒品)|毒品(?:[的所案]|{_IN_A_HEADING})|所得))"
    "|(?P<seizure>[查缴起搜]获|搜查?[出缴得到]|(?<=[上内里中])发现|查[出扣]|收缴|扣押|提取到|持有(?!毒品(?:罪|\n)))",
    finds=["贩卖", "容留", "查获"],
    ignores=["贩卖毒品罪", "用于贩卖的"],
)
_BARGAINING = Pattern("求购|联系|[约商]定|商量|谈[妥好]", finds=["求购"])
_CLOSING = Pattern("交[给付予]|[卖售][给予与]|[购买]得|[得获]款|收取|完[成毕]", finds=["购得"])
_ON_A_NEW_DAY = Pattern(r"\d月|\d日|又|再次", finds={"5月": "5月"})
_A_DEAD_DROP = Pattern("(?:通知|告知|让)[^，。]{0,10}(?:取走|[去自]取)", finds=["通知温禾取走"])
_IMPLYING = Pattern(
    "(?P<sheltering>(?:邀请|叫来|一起|共同|一同|吸毒工具)[^。]{0,80}吸食)"
    "|(?P<seizure>(?:携带|藏|存放).*(?:查获|人赃[俱并]获)|查获，内有|藏[匿放]?[于在])",
    finds=["邀请温禾吸食", "携带冰毒被查获"],
)
_HOSTING = Pattern(
    "登记入住|开[设好了][^，。]{0,8}(?:房|包[厢间])|开房"
    "|(?:其|自己|被告人)[^，。]{0,40}(?:家中|住[处所]|居住地|租[住房屋])",
    finds=["登记入住"],
)
_INVITING = Pattern(
    "(?:邀[请约]|叫来|召集|伙同(?!他人)|一起|一同|共同|同场).*吸食",
    finds=["邀请温禾吸食"],
)
_HANDING = Pattern("交[给付予]|[递拿]给|给了", finds=["交给"])
_SUBSTANCE = Pattern(
    rf"毒品|吸[毒食]|{DRUG}|可疑|疑似|晶体|粉末|片剂|药[丸片]|[块粒]状|净重|\d克", finds=["晶体"]
)
_CAUGHT = Pattern(
    f"被(?!告人)[^，。]{{0,20}}[查抓]获(?!毒品|其[^，。]|{DRUG})|(?<!麻)将[^，。]{{2,16}}查获",
    finds=["被民警查获"],
    ignores=["被民警从包内查获冰毒"],
)
_JOINING_A_LIST = f"(?:(?<![克包袋粒颗）g])|(?!.{{0,14}}?{DRUG}))[、及和]"
_PIECE = Pattern(  # A clause, or one drug of a list. Brackets stay whole.
    rf"(?:（[^（）]*）|\d，(?=\d{{3}})|{_JOINING_A_LIST}|[^，。；、及和\n])+[，。；、及和\n]?",
    finds={"冰毒1克、海洛因2克": "冰毒1克、", "容留贺岚、温禾吸食。": "容留贺岚、温禾吸食。"},
)
_WHAT_WAS_SOLD = Pattern(
    "(?<!用于)(?<!准备)(?:交易|购买|购得|贩卖|出售|买来)的|卖给[其他]的|所(?:贩卖|购|售)|刚[^，]{0,12}[购买]",
    finds=["交易的"],
    ignores=["用于贩卖的"],
)
_A_HIDING_PLACE = Pattern(
    "[在从自于](?!现场|交易)|身上|随身|住[处所]|家中|另|还|又|其余|剩|搜查", finds=["身上"]
)
_THE_SAME = Pattern("[上前]述|该|全部|涉案|毒品[、和及]$", finds=["上述"])
_ALREADY_SEIZED = Pattern("(?:[查缴起搜]获|扣押|收缴)的", finds=["查获的"])
_TAKING_DRUGS = Pattern("吸[毒食]", finds=["吸毒"])
_ONCE_MORE = Pattern("又|再次|另(?![案处])", finds=["又"])
_LOOKING_BACK = 20  # Deals.


@dataclass
class Deal:
    act: str
    parts: list[Span] = field(default_factory=list)
    drug: str | None = None
    is_weighed: bool = False


def deals_in(facts: Facts, telling: Sequence[Span]) -> list[Deal]:
    stretches = [span for span, _ in passages(facts, telling, _act_in)]
    acting = [span for span in stretches if _act_in(facts.text(span))]
    told = without_overviews(facts, acting)
    acts = {act.lastgroup for span in told for act in ACT.finditer(facts.text(span))}
    overviews = {*acting} - {*told} if acts - {"seizure"} else set()
    overviews |= {span for span in acting[1:] if facts.text(span).startswith("综上")}
    cutting = _Cutting(facts)
    for span in stretches:
        if span not in overviews:
            cutting.read(facts.reading.passage(span))
    return cutting.deals or _implied(facts, stretches)


def confessed_in(facts: Facts, telling: Sequence[Span]) -> list[Deal]:
    """Where the only deal stands in a sentence about a confession, which is otherwise skipped."""
    cutting = _Cutting(facts)
    sentences = (s for span in telling for s in facts.reading.passage(span).sentences())
    for sentence in sentences:
        if facts.dates.within(sentence.span) or cutting.deals or _has_weight([sentence]):
            cutting.read(sentence)
    return [deal for deal in cutting.deals if deal.is_weighed][:1]


def _implied(facts: Facts, stretches: Sequence[Span]) -> list[Deal]:
    """Failing all else, the facts tell one act without its usual verb."""
    told = [span for span in stretches if _SUBSTANCE.search(facts.text(span))]
    act = _IMPLYING.search(facts.text(*told))
    return [Deal(act.lastgroup or "", told)] if act else []


def _act_in(text: str) -> int | None:
    act = ACT.search(text) or BUYING.search(text) or _HANDING.search(text)
    return act.end() if act and _SUBSTANCE.search(text) else None


@dataclass
class _Cutting:
    """Gives each piece to a deal. Those before any act are the lead to the next one."""

    facts: Facts
    deals: list[Deal] = field(default_factory=list)
    lead: list[Span] = field(default_factory=list)

    def read(self, passage: Passage) -> None:
        if not _SUBSTANCE.search(passage.text):
            self.lead = []
            return
        current, is_examining, pieces = None, False, list(passage.every(_PIECE))
        for number, piece in enumerate(pieces):
            nearby = pieces[number : number + 2]
            act, drug = (
                _act_of(self.facts, nearby),
                next(iter(drugs_in([piece], self.facts.drug_names)), None),
            )
            is_host = _INVITING.search(piece.text) and _HOSTING.search(self._lead_to(piece))
            act = act or ("sheltering" if is_host and self._may_be_sheltering else None)
            is_weighed = _has_weight([piece])
            is_retold = act == "seizure" and self._is_retold(piece, is_examining)
            is_examining |= bool(EXAMINED.search(piece.text.partition("（")[0]))
            is_examining = (is_examining and not act) or is_retold
            if is_examining and self.deals:
                current = self._examined(piece, current, drug, is_weighed)
            elif act == "seizure" and (sale := self._sale_seized(piece, nearby)):
                current = sale
            elif act and not (
                current and current.act == act and self._goes_on(current, piece, drug)
            ):
                current = self._bargained(act, piece) or self._begin(act)
            elif not act and self.facts.dates.within(piece.span):
                current = None
            elif (
                current
                and current.is_weighed
                and _is_another(drug, current)
                and _has_weight(nearby)
            ):
                current = self._begin(current.act)
            if current:
                current.parts.append(piece.span)
                current.drug = current.drug or drug
                current.is_weighed |= is_weighed
            else:
                self.lead.append(piece.span)
        self.lead = [] if current else self.lead

    @cached_property
    def _may_be_sheltering(self) -> bool:
        charges = [c.value for tried in self.facts.judgment.defendants for c in tried.charges]
        return not charges or any("容留" in charge for charge in charges)

    def _lead_to(self, piece: Passage) -> str:
        return piece.reading.text[max(0, piece.start - 100) : piece.end]

    def _bargained(self, act: str, piece: Passage) -> Deal | None:
        """A sale that was only agreed, if this closes it within a day."""
        if not self.deals or {act, self.deals[-1].act} != {"sale"}:
            return None
        deal, since = self.deals[-1], self.facts.text(*self.lead, piece.span)
        told = self.facts.text(*deal.parts[-20:])
        if not _BARGAINING.search(told) or _CLOSING.search(told) or _ON_A_NEW_DAY.search(since):
            return None
        deal.parts, self.lead = deal.parts + self.lead, []
        return deal

    def _begin(self, act: str) -> Deal:
        self.deals.append(Deal(act, self.lead))
        self.lead = []
        return self.deals[-1]

    def _goes_on(self, deal: Deal, piece: Passage, drug: str | None) -> bool:
        """Whether a second verb still tells the same deal, as the handing over after a bargain."""
        is_later = self.facts.dates.within(piece.span) and deal.is_weighed
        if is_later or _ONCE_MORE.search(piece.text) or _is_another(drug, deal):
            return False
        if deal.act == "seizure":
            return not deal.is_weighed
        earlier = {mention.name for mention in self.facts.mentions.within(*deal.parts[-20:])}
        newcomers = {m.name for m in self.facts.mentions.within(piece.span)} - earlier
        return not (newcomers and deal.is_weighed and _has_weight([piece]))

    def _is_retold(self, piece: Passage, is_examining: bool) -> bool:
        """Whether words of seizing only refer to what was seized before."""
        is_elsewhere = _A_HIDING_PLACE.search(piece.text)
        is_same = _THE_SAME.match(piece.text) and not _has_weight([piece])
        is_known = _ALREADY_SEIZED.search(piece.text)
        return bool(is_known or ((is_examining or is_same) and not is_elsewhere))

    def _sale_seized(self, piece: Passage, nearby: Sequence[Passage]) -> Deal | None:
        """What is seized just after a sale, and from no hiding place, is what was sold."""
        last = self.deals[-1] if self.deals and self.deals[-1].act == "sale" else None
        lead = self.facts.sentence_before(piece.span[0]).rstrip("，").rpartition("，")[2]
        since = piece.text if ACT.search(lead) or _CLOSING.search(lead) else lead + piece.text
        sold = _weights(self.facts.reading, last.parts[-20:]) if last else set()
        seized = _weights(self.facts.reading, [each.span for each in nearby])
        is_another = sold and seized and sold.isdisjoint(seized)
        is_the_same = _THE_SAME.search(piece.text) or not is_another
        if last and is_the_same and not _A_HIDING_PLACE.search(since):
            return last
        return self._sale_that_gave(piece)

    def _sale_that_gave(self, piece: Passage) -> Deal | None:
        """What the police take from a buyer is what he was sold."""
        sales = [deal for deal in self.deals[-_LOOKING_BACK:] if deal.act == "sale"]
        if not sales or _WHAT_WAS_SOLD.search(piece.text):
            return sales[-1] if sales else None
        named = self.facts.mentions.within(*sales[-1].parts[:20])
        sellers = {m.name for m in named if Part.DEFENDANT in m.parts}
        buyers = {m.name for m in named if is_a_buyer(self.facts.reading, m)}
        others = {m.name for m in named} - sellers if sellers else set()
        holders = self.facts.mentions.within(piece.span)
        return sales[-1] if holders and holders[-1].name in (buyers | others) - sellers else None

    def _examined(
        self, piece: Passage, current: Deal | None, drug: str | None, is_weighed: bool
    ) -> Deal:
        """The deal that a laboratory's words concern."""
        recent = self.deals[-_LOOKING_BACK:]
        if sale := self._sale_that_gave(piece):
            return sale
        held = [d for d in recent if d.act == "seizure"] or [d for d in recent if d.act == "sale"]
        fitting = [deal for deal in held or recent if not _is_another(drug, deal)]
        waiting = [deal for deal in fitting if not deal.is_weighed]
        if current and not (is_weighed and current.is_weighed and waiting):
            if not _is_another(drug, current) and (current in fitting or not is_weighed):
                return current
            if current.act == "sale" and not current.is_weighed and not drug:
                return current
        if is_weighed and waiting:
            return waiting[0] if waiting[0].act == "seizure" else waiting[-1]
        return (fitting or held or recent)[-1]


def _is_another(drug: str | None, deal: Deal) -> bool:
    return bool(drug and deal.drug and drug != deal.drug)


def _has_weight(pieces: Sequence[Passage]) -> bool:
    return any(weights_in(piece.reading, piece.span) for piece in pieces)


def _weights(reading: Reading, parts: Sequence[Span]) -> set[Decimal]:
    return {weight.value for part in parts for weight in weights_in(reading, part)}


def _act_of(facts: Facts, nearby: Sequence[Passage]) -> str | None:
    """Of the first piece. To catch a person is not to seize a drug."""
    text = _CAUGHT.sub("", nearby[0].text)
    acts = [match.lastgroup for match in ACT.finditer(text)]
    if "seizure" in acts:
        seized = _TAKING_DRUGS.sub("", "".join(piece.text for piece in nearby))
        return "seizure" if _SUBSTANCE.search(seized) else None
    is_bought = BUYING.search(text) and is_bought_from_a_defendant(facts, nearby[0])
    is_handed = (_HANDING.search(text) and _SUBSTANCE.search(text)) or _A_DEAD_DROP.search(text)
    return acts[0] if acts else "sale" if is_bought or is_handed else None


def joined(parts: Sequence[Span], reading: Reading) -> tuple[Span, ...]:
    whole: list[Span] = []
    for start, end in sorted(parts):
        if whole and not reading.part(whole[-1][1], start).strip():
            whole[-1] = (whole[-1][0], end)
        else:
            whole.append((start, end))
    return tuple(whole)
