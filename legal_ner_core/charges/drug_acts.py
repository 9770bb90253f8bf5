"""A drug deal, and the words that tell a sale, a seizure or a sheltering."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.traders import BUYING, is_bought_from_a_defendant
from legal_ner_core.judgment.values.drugs import DRUG
from legal_ner_core.judgment.values.weights import weights_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Span

_IN_A_HEADING = r"(?:罪|(?:的?犯罪|的)?(?:事实|部分)|\n|\d{4}年|1[、.])"
ACT = Pattern(
    f"(?P<sheltering>容留(?!他人吸毒{_IN_A_HEADING})|提供[^，。]{{0,12}}(?:场所|房间)"
    "|(?<!提)[供让](?![称述认]|[^，。]{0,4}(?:自己|[本个]人|其吸))(?=[^，。]{2,30}吸食))"
    "|(?P<sale>(?:(?<=向其)|(?<![所其小买外寄专]))(?<!用于|涉嫌|未及|尚未)"
    "(?>贩卖|[出销贩]售|[卖售贩][给予与出]|(?<!于贩)(?<!嫌贩)卖|赊|交[易货]|代为?购)"
    f"(?![的罪后事地家]|完(?!毒品)|毒品(?:[的所案]|{_IN_A_HEADING})|所得))"
    "|(?P<seizure>[查缴起搜]获|搜查?[出缴得到]|(?<=[上内里中])发现|查[出扣]|收缴|扣押|提取到|(?<=[上内里处])提取|持有(?!毒品(?:罪|\n)))",
    finds=["贩卖", "容留", "查获"],
    ignores=["贩卖毒品罪", "用于贩卖的"],
)
CLOSING = Pattern("交[给付予]|[卖售][给予与]|[购买]得|[得获]款|收取|完[成毕]", finds=["购得"])
_A_DEAD_DROP = Pattern("(?:通知|告知|让)[^，。]{0,10}(?:取走|[去自]取)", finds=["通知温禾取走"])
_HANDING = Pattern("交[给付予]|[递拿发寄]给|给了", finds=["交给"])
SUBSTANCE = Pattern(
    rf"毒品|吸[毒食]|{DRUG}|可疑|疑似|晶体|粉末|片剂|药[丸片]|[块粒]状|净重|\d克", finds=["晶体"]
)
_CAUGHT = Pattern(
    f"被(?!告人)[^，。]{{0,20}}[查抓]获(?!毒品|其[^，。]|{DRUG})|(?<!麻)将(?!该|上述)[^，。]{{2,16}}查获",
    finds=["被民警查获"],
    ignores=["被民警从包内查获冰毒"],
)
_TAKING_DRUGS = Pattern("吸[毒食]", finds=["吸毒"])
LOOKING_BACK = 20  # Deals.


@dataclass
class Deal:
    act: str
    parts: list[Span] = field(default_factory=list)
    drug: str | None = None
    is_weighed: bool = False


def act_in(text: str) -> int | None:
    act = ACT.search(text) or BUYING.search(text) or _HANDING.search(text)
    return act.end() if act and SUBSTANCE.search(text) else None


def is_another_drug(drug: str | None, deal: Deal) -> bool:
    return bool(drug and deal.drug and drug != deal.drug)


def has_weight(pieces: Sequence[Passage]) -> bool:
    return any(weights_in(piece.reading, piece.span) for piece in pieces)


def act_told(facts: Facts, nearby: Sequence[Passage]) -> str | None:
    """Of the first piece. To catch a person is not to seize a drug."""
    text = _CAUGHT.sub("", nearby[0].text)
    acts = [match.lastgroup for match in ACT.finditer(text)]
    if "seizure" in acts:
        seized = _TAKING_DRUGS.sub("", "".join(piece.text for piece in nearby))
        return "seizure" if SUBSTANCE.search(seized) else None
    is_bought = BUYING.search(text) and is_bought_from_a_defendant(facts, nearby[0])
    is_handed = (_HANDING.search(text) and SUBSTANCE.search(text)) or _A_DEAD_DROP.search(text)
    return acts[0] if acts else "sale" if is_bought or is_handed else None
