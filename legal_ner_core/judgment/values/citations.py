"""Case numbers, and the laws and articles that a passage cites."""

from collections.abc import Iterator
from typing import NamedTuple

from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_YEAR_IN_BRACKETS = r"[（\[〔【﹝][\d一二三四五六七八九〇○o零]{4}年?[）\]〕】﹞]"
CASE_NUMBER = Pattern(
    rf"{_YEAR_IN_BRACKETS}_?(?={HAN})(?:{HAN}|[\d_、×x*-]|（{HAN}{{1,4}}）){{3,40}}?号"
    "(?:之[一二三四五六七八九十]{1,2})?",
    finds=["（2021）内0199刑初7号", "（2014）临溪刑初字第9号", "（2018）沪民终399号之一"],
    ignores=["临检刑诉〔2019〕12号", "法释〔2013〕8号"],
)
_NUMBER = r"(?:\d{1,4}|[一二两三四五六七八九十百千零〇]{1,8})"
_CITED = Pattern(
    "《(?P<law>(?:[^《》]|《[^《》]{1,40}》){2,90})》"
    "|(?P<bare_law>(?:中华人民共和国)?(?:刑法|[刑民]事诉讼法|刑诉法|民法典))"
    "|(?P<other_law>[〈﹤<][^》〉﹥>]{2,60}[〉﹥>]|的?(?:解释|规定|意见)》)"
    f"|第?(?P<article>{_NUMBER})(?:条(?:之(?P<inserted>{_NUMBER}))?|(?=第{_NUMBER}款))"
    f"|第(?P<listed>{_NUMBER})(?=、第?{_NUMBER}(?:条|、第?{_NUMBER}条))",
    finds=["《中华人民共和国刑法》", "第一百三十三条之一", "刑法"],
    ignores=["第三款"],
)
_CRIMINAL_LAW = Pattern(r"^(?:中华人民共和?国|我国)?刑法(?:（.*）)?$", finds=["中华人民共和国刑法"])


class Citation(NamedTuple):
    law: Passage
    article: str  # "264", or "133-1" for an article inserted after 133.
    words: Passage

    @property
    def is_of_the_criminal_law(self) -> bool:
        return bool(_CRIMINAL_LAW.search(self.law.text))


def citations_in(passage: Passage) -> Iterator[Citation]:
    law = None
    for match in _CITED.finditer(passage.text):
        if match["law"] or match["bare_law"]:
            law = passage.at(match, "law" if match["law"] else "bare_law")
        elif match["other_law"]:  # Its title lacks a bracket.
            law = None
        elif law:
            numbers = filter(None, (match["article"] or match["listed"], match["inserted"]))
            yield Citation(law, "-".join(str(value_of(n)) for n in numbers), passage.at(match))
