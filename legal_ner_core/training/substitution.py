"""Make published, masked sentences look like the ones that users paste."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from legal_ner_core.text.names import SURNAME
from legal_ner_core.text.normalize import DIGIT_SEPARATOR
from legal_ner_core.training import fictional
from legal_ner_core.training.examples import Example
from legal_ner_core.training.swaps import Swaps

_NAMED_PLACE = (
    "省|市|县|区|镇|乡|村|路|街|道|巷|大道|大街|小区|社区|新区|新村|花园|家园|广场|公寓|大厦|工业|"
    "公园|超市|网吧|网咖|宾馆|酒店|饭店|商场|商店|医院|学校|中学|小学|公司|有限|店|厂"
)
_NUMBERED_PLACE = "号|栋|幢|座|单元|室|楼|层|组|排|弄|队|房"
_MASKED_NAME = re.compile(f"(?:{SURNAME})某{{1,3}}+(?!{_NAMED_PLACE})[甲乙丙丁戊己庚]?")
_MASKED_PLACE = re.compile(f"(?<![*某])[*某]++(?={_NAMED_PLACE})")
_MASKED_NUMBER = re.compile(rf"(?<![*\d])\*++(?={_NUMBERED_PLACE})")
_THOUSANDS = re.compile(r"(?<![\d.])\d{4,6}(?=(?:\.\d+)?[余多]?元)")
_SUSPECT_TITLE = re.compile("(?<!原审)被告人|犯罪嫌疑人")
_FINAL_STOP = re.compile("(?<=.)[。；]$")


def varied(train: Sequence[Example], share: float, random: Random) -> list[Example]:
    swaps = Swaps(train)
    return [_substitute(example, share, swaps, random) for example in train]


def _substitute(example: Example, share: float, swaps: Swaps, random: Random) -> Example:
    """Change the names in `share` of the examples, and vary a smaller share in other ways."""
    if random.random() < share:
        example = swaps.apply(example, random)
        names: dict[str, str] = defaultdict(lambda: fictional.person(random))
        example = rewrite(example, _MASKED_NAME, names.__getitem__)
        example = rewrite(example, _MASKED_PLACE, lambda _: fictional.place(random))
        example = rewrite(example, _MASKED_NUMBER, lambda mask: _number(len(mask), random))
        if random.random() < 0.15:
            example = rewrite(example, _SUSPECT_TITLE, lambda _: "")
    if random.random() < share / 4:
        separator = random.choice([DIGIT_SEPARATOR, "，"])
        example = rewrite(example, _THOUSANDS, lambda n: n[:-3] + separator + n[-3:])
    # Otherwise no entity ever ends a sentence, and the CRF learns that none can.
    if random.random() < share / 2:
        example = rewrite(example, _FINAL_STOP, lambda _: "")
    return example


def rewrite(example: Example, pattern: re.Pattern[str], replace: Callable[[str], str]) -> Example:
    for match in reversed(list(pattern.finditer(example.text))):
        example = example.replaced(*match.span(), replace(match[0]))
    return example


def _number(digits: int, random: Random) -> str:
    return str(random.randrange(1, 10 ** min(digits, 3)))
