"""Cut the facts of a drug case into its sales, seizures and shelterings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from legal_ner_core.charges.episodes import passages, without_overviews
from legal_ner_core.charges.facts import Facts
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.drugs import DRUG, EXAMINED, drugs_in
from legal_ner_core.judgment.values.weights import weights_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span

ACT = Pattern(
    "(?P<sheltering>容留(?!他人吸毒罪)|提供[^，。]{0,12}(?:场所|房间))"
    "|(?P<sale>(?<![所其])(?>贩卖|[出销贩]售|[卖售贩][给予与出]|卖|交易)(?![的罪后完事地]|毒品[罪的所事案]|所得))"
    "|(?P<seizure>[查缴起搜]获|搜[出缴得到]|查[出扣]|收缴|扣押|提取到|持有(?!毒品罪))",
    finds=["贩卖", "容留", "查获"],
    ignores=["贩卖毒品罪", "用于贩卖的"],
)
BUYING = Pattern("购买|购得|求购|买[了得下]", finds=["购买"])
_FROM_A_DEFENDANT = Pattern("[向从找系]被告人", finds=["向被告人"])
_IMPLYING = Pattern(
    "(?P<sheltering>(?:邀请|一起|共同|一同|吸毒工具)[^。]{0,40}吸食)|(?P<seizure>(?:携带|藏).*查获)",
    finds=["邀请温禾吸食", "携带冰毒被查获"],
)
_HANDING = Pattern("交[给付予]|递给|给了", finds=["交给"])
_SUBSTANCE = Pattern(
    rf"毒品|吸[毒食]|{DRUG}|可疑|疑似|晶体|粉末|片剂|药[丸片]|[块粒]状|净重|\d克", finds=["晶体"]
)
_CAUGHT = Pattern("被(?!告人)[^，。]{0,20}[查抓]获|将[^，。]{2,16}查获", finds=["被民警查获"])
_JOINING_A_LIST = f"(?:(?<![克包袋粒颗）g])|(?!.{{0,14}}?{DRUG}))[、及和]"
_PIECE = Pattern(  # A clause, or one drug of a list. Brackets stay whole.
    rf"(?:（[^（）]*）|\d，(?=\d{{3}})|{_JOINING_A_LIST}|[^，。；、及和\n])+[，。；、及和\n]?",
    finds={"冰毒1克、海洛因2克": "冰毒1克、", "容留贺岚、温禾吸食。": "容留贺岚、温禾吸食。"},
)
_WHAT_WAS_SOLD = Pattern(
    "(?<!用于)(?<!准备)(?:交易|购买|购得|贩卖|出售|买来)的|所(?:贩卖|购|售)|刚[^，]{0,12}[购买]",
    finds=["交易的"],
    ignores=["用于贩卖的"],
)
_ONCE_MORE = Pattern("又|再次|另(?![案处])", finds=["又"])
_TO = Pattern(
    "(?P<it>[给予与向])(?:了|一名|吸毒|购毒|买毒|举报|[人者员]|[男女]子|被告人|证人|朋友|“)*$",
    finds={"卖给吸毒人员": "给"},
)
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
    overviews = {*acting} - {*told} if acts - {"seizure"} else ()
    cutting = _Cutting(facts)
    for span in stretches:
        if span not in overviews:
            cutting.read(facts.reading.passage(span))
    return cutting.deals or _implied(facts, stretches)


def _implied(facts: Facts, stretches: Sequence[Span]) -> list[Deal]:
    """Failing all else, the facts tell one act without its usual verb."""
    told = [span for span in stretches if _SUBSTANCE.search(facts.text(span))]
    act = _IMPLYING.search(facts.text(*told))
    return [Deal(act.lastgroup or "", told)] if act else []


def is_a_buyer(reading: Reading, mention: Mention) -> bool:
    """In 向温禾购买 he is the seller."""
    to = _TO.search(reading.before(mention.span[0]))
    is_bought_from = BUYING.search(reading.after(mention.span[1])[:24])
    return to is not None and to["it"] != "与" and not (to["it"] == "向" and is_bought_from)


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
            act, drug = _act_of(nearby), next(iter(drugs_in([piece])), None)
            is_weighed = _has_weight([piece])
            is_examining |= bool(EXAMINED.search(piece.text.partition("（")[0]))
            is_examining &= not act or (act == "seizure" and "的" in piece.text)
            if is_examining and self.deals:
                current = self._examined(piece, current, drug, is_weighed)
            elif act == "seizure" and (sale := self._sale_that_gave(piece)):
                current = sale
            elif act and not (
                current and current.act == act and self._goes_on(current, piece, drug)
            ):
                current = self._begin(act)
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


def _act_of(nearby: Sequence[Passage]) -> str | None:
    """Of the first piece. To catch a person is not to seize a drug."""
    text = _CAUGHT.sub("", nearby[0].text)
    acts = [match.lastgroup for match in ACT.finditer(text)]
    if "seizure" in acts:
        return "seizure" if any(_SUBSTANCE.search(piece.text) for piece in nearby) else None
    is_bought = BUYING.search(text) and _FROM_A_DEFENDANT.search(text)
    is_handed = _HANDING.search(text) and _SUBSTANCE.search(text)
    return acts[0] if acts else "sale" if is_bought or is_handed else None


def joined(parts: Sequence[Span], reading: Reading) -> tuple[Span, ...]:
    whole: list[Span] = []
    for start, end in sorted(parts):
        if whole and not reading.part(whole[-1][1], start).strip():
            whole[-1] = (whole[-1][0], end)
        else:
            whole.append((start, end))
    return tuple(whole)
