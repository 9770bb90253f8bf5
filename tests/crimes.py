"""Fictional facts of crimes, with the entities that a model would find in them."""

import re

from legal_ner_core import Entity
from legal_ner_core.charges.table import domain_with_tables
from legal_ner_core.review.case import Case

_MARKED = {
    "suspect": "邵青松|邵青|温禾|詹若水",
    "victim": "贺岚|苏小满|陆云",
    "stolen_item": "手机|电动车|电瓶|香烟|项链|电缆|笔记本电脑|白酒",
    "place": "临溪县柳桥路",
    "drug": "辣面",
}


def case_of(text):
    domain = domain_with_tables(text)
    found = [
        Entity(*match.span(), label, match[0], 0.99)
        for label, words in _MARKED.items()
        for match in re.finditer(re.sub(r"(?<=\w)(?=\w)", r"\\s*", words), text)
    ]
    general = [
        Entity(*e.span, "place" if e.label == "place" else "person", e.text, e.score)
        for e in found
        if e.label not in ("stolen_item", "drug")
    ]
    general += [e for e in found if e.label == "drug" and domain == "drugs"]
    found = [e for e in found if e.label != "drug"]
    entities = sorted(found if domain == "theft" else general, key=lambda e: e.start)
    return Case("案例", text, domain, tuple(entities), tuple(general) * (domain == "theft"))


def judged(facts, reasoning="", **charges):
    """A whole judgment, in which each named defendant is convicted of his charges."""
    charges = charges or {"邵青": "盗窃罪", "温禾": "盗窃罪"}
    parties = "".join(f"被告人{name}，男，1990年3月5日出生。\n" for name in charges)
    verdict = "".join(
        f"被告人{name}" + "；".join(f"犯{each}，判处有期徒刑一年" for each in own.split()) + "。\n"
        for name, own in charges.items()
    )
    return (
        f"临溪县人民法院\n刑事判决书\n（2020）青0199刑初7号\n公诉机关临溪县人民检察院。\n{parties}"
        f"临溪县人民检察院向本院提起公诉。现已审理终结。\n经审理查明：{facts}\n"
        f"上述事实，有被害人陈述等证据证实。\n本院认为，被告人的行为已构成犯罪。{reasoning}"
        f"依照《中华人民共和国刑法》第六十四条之规定，判决如下：\n{verdict}"
    )


def reasons(table):
    return [doubt.reason for doubt in table.doubts()]
