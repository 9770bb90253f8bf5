"""The names of crimes."""

from collections.abc import Iterator

from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

# 罪 also stands inside a name, as in 掩饰、隐瞒犯罪所得罪.
_CHARGE = (
    f"(?![罪有的])(?:犯罪(?!的)|(?!判处|被告人|上诉人|构成|[罪犯])(?:{HAN}|、)|(?<=侵)犯|（{HAN}{{1,4}}）){{2,40}}?"
    "(?<!犯)(?<![前后新漏数原该本此两二认无之其])(?<![^裁]定)罪(?!所得|名|行|犯)"
)
_UNFINISHED = "(?:（[^（）]{1,8}）)?"
CHARGES = Pattern(
    f"(?:(?<![侵累从主罪初再偶案])犯有?|以|因涉?嫌?(?![涉犯本]))(?:被告人.{{2,4}}?犯)?+"
    f"(?P<it>{_CHARGE}(?:{_UNFINISHED}[、和及与]犯?{_CHARGE})*)",
    finds={
        "邵青犯掩饰、隐瞒犯罪所得罪，": "掩饰、隐瞒犯罪所得罪",
        "以盗窃罪、诈骗罪判处": "盗窃罪、诈骗罪",
        "犯以危险方法危害公共安全罪": "以危险方法危害公共安全罪",
    },
    ignores=["犯罪事实", "犯数罪"],
)
CONSTITUTED = Pattern(f"构成了?(?P<it>{_CHARGE})", finds={"已构成盗窃罪": "盗窃罪"})
UNMARKED_CHARGE = Pattern(  # After a name, where 犯 was left out.
    f"(?![犯因的以构已、]){_CHARGE}(?=，?判处)", finds={"受贿罪，判处": "受贿罪"}
)
_ONE = Pattern(f"(?:^|[、和及与]犯?)(?P<it>{_CHARGE})", finds={"盗窃罪、诈骗罪": "盗窃罪"})


def each_charge(charges: Passage) -> Iterator[Passage]:
    """Of those that `CHARGES` found together."""
    return charges.every(_ONE)
