"""The words in a verdict that say who is sentenced, for what, and to what."""

import re
from collections.abc import Iterator, Sequence

from legal_ner_core.judgment.sections import RECALLING
from legal_ner_core.judgment.titles import Part, titles_of
from legal_ner_core.judgment.values.amounts import NUMBER
from legal_ner_core.judgment.values.charges import CHARGES, UNMARKED_CHARGE
from legal_ner_core.judgment.values.terms import ANY_PENALTY, LENGTH
from legal_ner_core.text.names import COMMON_SURNAMES
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

TITLE = f"(?:原审|一审)?(?:{titles_of(Part.DEFENDANT)}|上诉人|上诉单位)(?:（[^（）]{{2,20}}）)?"
_IN_A_NAME = (
    f"(?:(?!被告|上诉|原审|维持|撤销|宣告|[即对以与犯])(?:{HAN}|[·×x*\\d]|（{HAN}{{2,4}}）))"
)
SENTENCED = Pattern(
    f"(?:{TITLE}|宣告|(?<=[、：。]))(?P<it>{_IN_A_NAME}{{2,30}}?)(?<![前原所另又再侵还均各])"
    f"(?=(?:、{_IN_A_NAME}{{2,4}}){{0,9}}[均各]?(?:犯(?!罪)[^，。]{{2,40}}罪|无罪))",
    finds={"一、被告人邵清犯盗窃罪": "邵清", "被告人邵青、温禾犯盗窃罪": "邵青"},
)
PROBATION = Pattern(
    f"(?:宣告)?缓[刑期](?:考验期限?)?为?(?P<it>{LENGTH})",
    finds={"判处拘役四个月，缓刑八个月": "八个月"},
    ignores=["撤销缓刑"],
)
FINE = Pattern(
    f"罚金刑?(?:人民币|[共合]?计|[各为：])*(?P<it>{NUMBER})(?:[元圆]|(?<=[万千])|(?<=[万千].)(?![^，。；（]))",
    finds={"并处罚金人民币0.5万元": "0.5万"},
    ignores=["罚金已缴纳"],
)
_ASIDE = Pattern(
    "（(?:[^（）]|（[^（）]*）){0,300}）|（(?:刑期|缓刑|罚金)[^。]*", finds=["（已缴纳）"]
)
_ORDER = Pattern(
    r"(?:^|(?<=[。；：\n、）]))(?:[一二三四五六七八九十]{1,3}[、.，]|\d{1,2}[、.](?!\d))(?!项|[一二三四五六七八九十]{1,3}[项、])",
    finds={"；二、上诉人": "二、"},
    ignores=["第一、二项"],
)
_REVOKING = Pattern(
    "撤销(?:[^，。；]{0,60}?(?:缓刑|假释)|[^。；]{0,120}?(?:的|宣告)缓刑(?:判决|执行|宣告)?(?:部分|[。；]))",
    finds=["撤销原判宣告的缓刑"],
    ignores=["撤销原判，即判处拘役四个月，缓刑八个月"],
)
CHANGED_TO = "(?:变更|调整|改判?)为"
_SIGNS = {
    "order": _ORDER,
    "stop": Pattern("。|(?<=[决分项定])；", finds=["。"]),
    "quashed": Pattern(
        f"(?!{_REVOKING})撤销|不予?核准|将(?=[^。；]{{0,80}}{CHANGED_TO})",
        finds=["撤销"],
        ignores=["撤销缓刑"],
    ),
    "standing": Pattern(f"维持|改判|核准|{CHANGED_TO}", finds=["改判"]),
    "combined": Pattern(
        "(?:决定|合并|并罚[，后]?|实际|应当?)(?:合并|对其)?执行|数罪并罚，?(?:判处|决定)|决定(?=判处)",
        finds=["决定执行"],
    ),
    "earlier": Pattern(
        f"{_REVOKING}|[与连加合][同上并]?[^，。；]{{0,12}}?(?:[前原][罪判犯因]|未执行|余刑|判决)"
        "|[前原]罪|原犯|原因犯|前犯|原判(?=刑|有期|拘役)",
        finds={"与前罪判处的": "与前罪"},
    ),
    "summed": Pattern("总和刑期|合并刑期|刑期总和", finds=["总和刑期"]),
    "everyone": Pattern(
        f"[二两三四五六七八九十各]名?{TITLE}(?=[均各]?犯)", finds={"三被告人犯": "三被告人"}
    ),
    "retried": Pattern("作出[^，。]{0,40}?判决", finds=["作出（2020）青0199刑初9号刑事判决"]),
    "charges": CHARGES,
    "penalty": ANY_PENALTY,
    "probation": PROBATION,
    "fine": FINE,
}
_ORDERED = Pattern(
    f"(?:判|[单并]处|执行|并罚|罪，)[^。]{{0,40}}?(?:{ANY_PENALTY}|{FINE})|{PROBATION}|^.{{0,30}}人.{{2,4}}无罪$|撤销|维持",
    finds=["判处拘役四个月"],
)
_GOING_ON = Pattern("、?(?:数罪|[二两三]罪|决定|并处|合并|总和|与[前原]|撤销)", finds=["数罪"])
_DECIDED = Pattern(
    ".*(?:(?:判决|认定|判处|裁定)(?:如下)?：|规定，|作出[^，。]{0,40}判决，(?=[^请]*改判))",
    finds={"不予采纳，判决：被告人": "不予采纳，判决："},
)
_ARGUING = Pattern(
    "上诉(?![人单])|辩[护称解]|意见|提出|不服|请|抗诉|申诉(?!人)|指控(?!.*(?:判决|作出))",
    finds=["上诉"],
)
_SOMEONE = Pattern(
    f"{TITLE}(?P<it>(?![于曾向方付任常])[{COMMON_SURNAMES}])", finds={"被告人贺岚无罪": "贺"}
)
_LONGER_MASK = Pattern(r"(?<=某)[某甲乙丙丁戊己庚\d]", finds={"邵某甲": "甲"})


def signs_in(
    passage: Passage, names: Sequence[str], recalled: bool
) -> Iterator[tuple[str, Passage]]:
    """In order, with their kinds. A `recalled` passage may also tell of the past or of pleas."""
    found = [
        (sign, passage.at(m)) for sign, each in _SIGNS.items() for m in each.finditer(passage.text)
    ]
    found = [(s, w.first(CHARGES) or w) if s == "charges" else (s, w) for s, w in found]
    for name in names:
        matches = re.finditer(re.escape(name), passage.text)
        whole = (m for m in matches if not _LONGER_MASK.match(passage.text, m.end()))
        for match in whole:
            charge = UNMARKED_CHARGE.match(passage.text, match.end())
            found += [
                ("name", passage.at(match)),
                *([("charges", passage.at(charge))] if charge else []),
            ]
    named_at = {words.start for sign, words in found if sign == "name"}
    for other in passage.every(_SOMEONE) if names else ():
        # An account may mask the one defendant whom the list of parties names in full.
        is_him = len(names) == 1 and passage.reading.text.startswith(
            f"{names[0][0]}某", other.start
        )
        found += [("other", other)] * (other.start not in named_at and not is_him)
    skipped = list(passage.every(_ASIDE))
    if recalled:
        skipped += _only_recalling(passage)
    unread = {at for each in skipped for at in range(each.start, each.end)}
    read = 0
    for sign, words in sorted(found, key=lambda each: (each[1].start, -each[1].end)):
        if words.start >= read and words.start not in unread:
            yield sign, words
            # A name or a charge may stand within these.
            read = words.start + 1 if sign == "earlier" else words.end


def _only_recalling(account: Passage) -> list[Passage]:
    """The sentences of an account that are anything but a court's orders.

    An order names a charge, or goes on from one that did. Failing those, any term passed is one.
    """
    sentences, orders, passed = account.sentences(), set[int](), set[int]()
    for number, sentence in enumerate(sentences):
        ordered = _ORDERED.search(sentence.text)
        before = sentence.text[: ordered.end() if ordered else None]
        own = before[decided.end() :] if (decided := _DECIDED.match(before)) else before
        goes_on = not orders.isdisjoint((number - 1, number - 2)) and _GOING_ON.match(own)
        if goes_on or (ordered and not RECALLING.search(own) and not _ARGUING.search(own)):
            passed.add(number)
            orders.update(
                [number] if goes_on or CHARGES.search(own) or number - 1 in orders else []
            )
    return [each for number, each in enumerate(sentences) if number not in (orders or passed)]
