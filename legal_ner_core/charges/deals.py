"""Cut the facts of a drug case into its sales, seizures and shelterings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from legal_ner_core.charges.drug_acts import (
    ACT,
    CLOSING,
    LOOKING_BACK,
    SUBSTANCE,
    Deal,
    act_in,
    act_told,
    has_weight,
    is_another_drug,
)
from legal_ner_core.charges.episodes import passages, without_overviews
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.tracing import Tracing
from legal_ner_core.charges.traders import BUYING
from legal_ner_core.judgment.sections import ITEM
from legal_ner_core.judgment.values.drugs import DRUG, EXAMINED, drugs_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span

_BARGAINING = Pattern("求购|联系|[约商]定|商量|谈[妥好]", finds=["求购"])
_ON_A_NEW_DAY = Pattern(r"\d月|\d日|又|再次", finds={"5月": "5月"})
_CONCLUDED = Pattern(
    "交[易货](?:完[成毕]?|结束|成功)?后[^，。]*[，。；]?$|"
    "(?:收取[^，。]{0,12}元|收[款钱])后?[^。]{0,40}[交递发寄]给[^，。]*[，。；]?$",
    finds=["交易后被抓获，", "收款后，将纸团交给温禾。"],
)
_NEXT_IN_A_LIST = Pattern(
    f"(?!第?[一1]\\D|（[一1]）){ITEM}", finds=["第二次", "2、"], ignores=["第一次"]
)
_THE_FIRST_WEIGHED = Pattern(r"(?:第[一1]次|其中，?\d+月\d+日)[^。；]*克", finds=["第一次重0.3克"])
_FROM_A_SUPPLIER = Pattern(f"[向从](?!其|被告人)[^，。]{{2,30}}{BUYING}", finds=["向一男子购买"])
_SUMMING_UP = Pattern(
    "(?:以上|上述|综上)[^，。]{0,12}?[共合总累]计?|[^，。]{0,10}?(?:[共合总累]计|[一总]共)(?=贩卖|[出销]售)"
    "|[^，。]{0,10}?贩卖[^，。]{0,10}?[共合总累]计",
    finds={"以上合计贩卖": "以上合计", "邵青累计贩卖": "邵青累计"},
)
_OF_ANOTHER_DEALER = Pattern(
    "(?:协助|带领|配合).*抓获.*[卖售].*的|[卖售].*的(?:毒品)?上[线家]", finds=["售毒品的上家"]
)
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
_JOINING_A_LIST = f"(?:(?<![克包袋粒颗）g])|(?!.[从在]|.{{0,14}}?{DRUG}))[、及和]"
_PIECE = Pattern(  # A clause, or one drug of a list. Brackets stay whole.
    rf"(?:（[^（）]*）|\d，(?=\d{{3}})|{_JOINING_A_LIST}|[^，。；、及和\n])+[，。；、及和\n]?",
    finds={"冰毒1克、海洛因2克": "冰毒1克、", "容留贺岚、温禾吸食。": "容留贺岚、温禾吸食。"},
)
_ONCE_MORE = Pattern("又|再次|另(?![案处])", finds=["又"])


def deals_in(facts: Facts, telling: Sequence[Span]) -> list[Deal]:
    stretches = [span for span, _ in passages(facts, telling, act_in)]
    acting = [span for span in stretches if act_in(facts.text(span))]
    told = without_overviews(facts, acting)
    acts = {act.lastgroup for span in told for act in ACT.finditer(facts.text(span))}
    overviews = {*acting} - {*told} if acts - {"seizure"} else set()
    overviews -= {span for span in overviews if _THE_FIRST_WEIGHED.search(facts.text(span))}
    overviews |= {span for span in acting[1:] if facts.text(span).startswith("综上")}
    cutting = _Cutting(facts)
    for span in stretches:
        if span not in overviews:
            cutting.read(facts.reading.passage(span))
    deals = cutting.deals
    return deals[_is_a_preamble(facts, deals) :] or _implied(facts, stretches)


def _is_a_preamble(facts: Facts, deals: Sequence[Deal]) -> bool:
    """As 邵青长期贩卖海洛因 is, which has no buyer, price or weight and leads to the sales."""
    if [deal.act for deal in deals[:2]] != ["sale", "sale"] or deals[0].is_weighed:
        return False
    named = {mention.name for mention in facts.mentions.within(*deals[0].parts)}
    is_dated = any(when.day for when in facts.dates.within(*deals[0].parts))
    return not (named - facts.tried or is_dated or facts.amounts.within(*deals[0].parts))


def confessed_in(facts: Facts, telling: Sequence[Span]) -> list[Deal]:
    """Where the only deal stands in a sentence about a confession, which is otherwise skipped."""
    cutting = _Cutting(facts)
    sentences = (s for span in telling for s in facts.reading.passage(span).sentences())
    for sentence in sentences:
        if facts.dates.within(sentence.span) or cutting.deals or has_weight([sentence]):
            cutting.read(sentence)
    return [deal for deal in cutting.deals if deal.is_weighed][:1]


def _implied(facts: Facts, stretches: Sequence[Span]) -> list[Deal]:
    """Failing all else, the facts tell one act without its usual verb."""
    told = [span for span in stretches if SUBSTANCE.search(facts.text(span))]
    act = _IMPLYING.search(facts.text(*told))
    return [Deal(act.lastgroup or "", told)] if act else []


@dataclass
class _Cutting:
    """Gives each piece to a deal. Those before any act are the lead to the next one."""

    facts: Facts
    deals: list[Deal] = field(default_factory=list)
    lead: list[Span] = field(default_factory=list)

    def read(self, passage: Passage) -> None:
        if not SUBSTANCE.search(passage.text):
            self.lead = []
            return
        current, is_examining, pieces = None, False, self._without_sums(passage)
        tracing = Tracing(self.facts, self.deals)
        for number, piece in enumerate(pieces):
            nearby = pieces[number : number + 2]
            act, drug = (
                act_told(self.facts, nearby),
                next(iter(drugs_in([piece], self.facts.drug_names)), None),
            )
            is_host = _INVITING.search(piece.text) and _HOSTING.search(self._lead_to(piece))
            act = act or ("sheltering" if is_host and self._may_be_sheltering else None)
            act = act or self._unspoken_act(nearby, is_examining)
            is_weighed = has_weight([piece])
            is_retold = act == "seizure" and tracing.is_retold(piece, is_examining)
            is_examining |= bool(EXAMINED.search(piece.text.partition("（")[0]))
            is_examining = (is_examining and not act) or is_retold
            if is_examining and self.deals:
                current = tracing.examined(piece, current, drug, is_weighed)
            elif act == "seizure" and (sale := tracing.sale_seized(piece, nearby)):
                current = sale
            elif act and not (
                current and current.act == act and self._goes_on(current, nearby, drug)
            ):
                current = self._bargained(act, piece) or self._begin(act)
            elif not act and self.facts.dates.within(piece.span):
                current = None
            elif (
                current
                and current.is_weighed
                and is_another_drug(drug, current)
                and has_weight(nearby)
            ):
                current = self._begin(current.act)
            if current:
                current.parts.append(piece.span)
                current.drug = current.drug or drug
                current.is_weighed |= is_weighed
            else:
                self.lead.append(piece.span)
        self.lead = [] if current else self.lead

    def _without_sums(self, passage: Passage) -> list[Passage]:
        """The pieces, without another dealer's deeds or the rest of a sentence that sums up."""
        pieces, is_summing = [], False
        follows_weights = any(d.act == "sale" and d.is_weighed for d in self.deals[-LOOKING_BACK:])
        for piece in passage.every(_PIECE):
            if follows_weights and _SUMMING_UP.match(piece.text):
                is_summing |= act_told(self.facts, [piece]) == "sale" and not self._is_new(piece)
            pieces += [piece] * (not is_summing and not _OF_ANOTHER_DEALER.search(piece.text))
            is_summing &= not piece.text.endswith(("。", "\n"))
            follows_weights |= has_weight([piece])
        return pieces

    def _is_new(self, piece: Passage) -> bool:
        """Whether its sentence has a date or a buyer, as a summing-up has not."""
        start, end = piece.span
        told = (start - len(self.facts.sentence_before(start)), end)
        named = {mention.name for mention in self.facts.mentions.within(told)}
        return bool(self.facts.dates.within(told) or named - self.facts.tried)

    def _unspoken_act(self, nearby: Sequence[Passage], is_examining: bool) -> str | None:
        """The next of a list needs no verb. 交易后 is a sale unless it refers to one just told."""
        piece, recent = nearby[0], self.deals[-LOOKING_BACK:]
        if recent and _NEXT_IN_A_LIST.match(piece.text) and has_weight(nearby):
            return None if is_examining else recent[-1].act
        told = self.facts.text(*self.lead[-LOOKING_BACK:], piece.span)
        if not _CONCLUDED.search(told) or _FROM_A_SUPPLIER.search(told):
            return None
        is_told = any(deal.act == "sale" for deal in recent) and not _ON_A_NEW_DAY.search(told)
        return None if is_told else "sale"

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
        if not _BARGAINING.search(told) or CLOSING.search(told) or _ON_A_NEW_DAY.search(since):
            return None
        deal.parts, self.lead = deal.parts + self.lead, []
        return deal

    def _begin(self, act: str) -> Deal:
        self.deals.append(Deal(act, self.lead))
        self.lead = []
        return self.deals[-1]

    def _goes_on(self, deal: Deal, nearby: Sequence[Passage], drug: str | None) -> bool:
        """Whether a second verb still tells the same deal, as the handing over after a bargain."""
        piece = nearby[0]
        is_later = self.facts.dates.within(piece.span) and deal.is_weighed
        is_next = _NEXT_IN_A_LIST.match(piece.text) or _ONCE_MORE.search(piece.text)
        if is_later or is_next or is_another_drug(drug, deal):
            return False
        if deal.act == "seizure":
            return not deal.is_weighed
        earlier = {mention.name for mention in self.facts.mentions.within(*deal.parts[-20:])}
        newcomers = {m.name for m in self.facts.mentions.within(piece.span)} - earlier
        return not (newcomers and deal.is_weighed and has_weight(nearby))


def joined(parts: Sequence[Span], reading: Reading) -> tuple[Span, ...]:
    whole: list[Span] = []
    for start, end in sorted(parts):
        if whole and not reading.part(whole[-1][1], start).strip():
            whole[-1] = (whole[-1][0], end)
        else:
            whole.append((start, end))
    return tuple(whole)
