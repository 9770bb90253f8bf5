"""The figures of a dispute over food: the product, its price, the claim and the award."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from legal_ner_core.judgment.model import TOLD, Dispute, Judgment, Number, Value, is_value, words_of
from legal_ner_core.judgment.payments import ordered_in, sums_in
from legal_ner_core.judgment.values.amounts import amounts_in
from legal_ner_core.judgment.verdict import orders_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_CLAIMING = Pattern(
    "(?:请求|要求|诉请)(?:(?!事实[和与及]理由|本院判[令决](?![：被]))[^。]|。(?=、?[\\d二三四五][、.]))*",
    finds={"请求赔偿1000元。": "请求赔偿1000元"},
)
_ON_APPEAL = Pattern("(?:上诉|再审|申诉)(?:的)?$", finds=["上诉"])
_REFUND = Pattern("(?:退|返还)[^，；]{0,30}$|[货价物]款[^，；]{0,6}$", finds=["退还货款"])
_PAID = Pattern("支[付出]|实付|花费|消费|付款|[货价物]款|[共合]计|总价|金额|价格", finds=["实付"])
_VERDICT_BELOW = Pattern(
    "(?:规定|法院|[一原]审|据此|故|遂)，?(?:作出)?判决(?:如下)?：?(?=[一1][、.]|被告|驳回|[^，。]{2,40}[于在自][^，。]{0,8}生效)",
    finds={"规定，判决：一、": "规定，判决："},
)
_AFTER_THE_VERDICT_BELOW = Pattern("不服|上诉|二审|本院", finds=["不服"])
_DISMISSING = Pattern(
    "驳回[^。；]*(?:请求|诉请)", finds={"驳回原告的诉讼请求": "驳回原告的诉讼请求"}
)
_UPHOLDING_ALL = Pattern("维持原判|撤回上诉", finds=["维持原判"])


def with_dispute(judgment: Judgment) -> Judgment:
    if judgment.domain != "food" or is_value(judgment.branch, "criminal"):
        return judgment
    body = judgment.passage(*TOLD, "reasoning")
    products = (e for e in judgment.entities if e.label == "food" and e.start >= body.span[0])
    product = next((judgment.reading.passage((e.start, e.end)) for e in products), None)
    claimed = next(filter(None, _claims(body)), [])
    dispute = Dispute(
        product=words_of(product) if product else None,
        price=_price(body, claimed),
        claimed=tuple(claimed),
        awarded=_awarded(judgment, body),
    )
    return replace(judgment, dispute=dispute)


def _claims(body: Passage) -> Iterator[list[Number]]:
    for claim in body.every(_CLAIMING):
        if not _ON_APPEAL.search(body.reading.before(claim.span[0])):
            yield sums_in(claim)


def _price(body: Passage, claimed: list[Number]) -> Number | None:
    """The refund that is claimed, or else the first sum said to be paid."""
    reading = body.reading
    spans = {each.span for each in claimed}
    for claim in body.every(_CLAIMING):
        for amount in amounts_in(reading, claim.span):
            if (
                _REFUND.search(reading.before(amount.span[0]))
                and "赔" not in reading.before(amount.span[0])[-12:]
            ):
                return Value(amount.value, amount.span)
    paid = (a for a in amounts_in(reading, body.span) if a.span not in spans)
    return next(
        (Value(a.value, a.span) for a in paid if _PAID.search(reading.before(a.span[0]))), None
    )


def _awarded(judgment: Judgment, body: Passage) -> tuple[Number, ...]:
    verdict = orders_of(judgment)
    if _UPHOLDING_ALL.search(verdict.text) and (below := list(body.every(_VERDICT_BELOW))):
        verdict = body[below[-1].end - body.start :].until(_AFTER_THE_VERDICT_BELOW)
    dismissal = verdict.first(_DISMISSING)
    return ordered_in(verdict) or ((Value(Decimal(0), dismissal.span),) if dismissal else ())
