"""Tell who bought drugs, and from whom."""

from legal_ner_core.charges.facts import Facts
from legal_ner_core.judgment.model import Mention
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading

BUYING = Pattern("购[买得进入回]|拿货|[求约]购|买[了得下来]", finds=["购买"])
_FROM = Pattern("[向从找系](?P<title>被告人)?$", finds=["向被告人"])
_SOURCE = Pattern('[向从在跟](?:[^，向从在给]{0,10}(?:[叫号名为]|人员?|的))?"?$', finds=['从外号"'])
_SUPPLYING = Pattern(
    f"[^，卖售给获搜扣缴借]{{0,30}}?{BUYING}(?!的)", finds=["处购得"], ignores=["处缴获购买的"]
)
_TO = Pattern(
    '(?<!电话|[短微]信|转账|汇款)(?P<it>[给予与向])(?:了|一名|吸毒|[购买贩]毒|涉案|举报|[人者员]|[男女]子|被告人|证人|朋友|")*$',
    finds={"卖给吸毒人员": "给"},
)


def is_a_supplier(reading: Reading, mention: Mention) -> bool:
    before, after = reading.before(mention.span[0]), reading.after(mention.span[1])
    return bool(_SOURCE.search(before) and _SUPPLYING.match(after))


def is_a_buyer(reading: Reading, mention: Mention) -> bool:
    """In 向温禾购买 he is the seller."""
    to = _TO.search(reading.before(mention.span[0]))
    is_bought_from = BUYING.search(reading.after(mention.span[1])[:24])
    return to is not None and to["it"] != "与" and not (to["it"] == "向" and is_bought_from)


def is_bought_from_a_defendant(facts: Facts, clause: Passage) -> bool:
    sellers = (
        (m, _FROM.search(facts.reading.before(m.span[0])))
        for m in facts.mentions.within(clause.span)
    )
    return any(source and (source["title"] or m.name in facts.tried) for m, source in sellers)
