"""The cause of a case, and the laws and articles that its verdict rests on."""

import re
from dataclasses import replace

from legal_ner_core.judgment.model import Judgment, Value, Words, distinct, is_value, words_of
from legal_ner_core.judgment.titles import Part, titles_of
from legal_ner_core.judgment.values.charges import CHARGES
from legal_ner_core.judgment.values.citations import citations_in
from legal_ner_core.text.names import SURNAME
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_RELYING = Pattern(
    "(?:依照|依据|根据|按照|据此|适用)，?(?:[^，。《]{0,12}《|(?:中华人民共和国)?[刑民])",
    finds=["依照《"],
)
_SENTENCE_END = Pattern(
    "。(?![、，]?[《第（及和]|[判裁][决定]如下|$)", finds={"不予采纳。依照": "。"}
)
_LONGEST_CITATION = 1500
_A_CASE = Pattern(
    "(?P<it>[^，。；：\n]{2,200}?)(?:等?[一两二三]|系列)案", finds={"盗窃一案": "盗窃"}
)
_IN_A_TITLE = Pattern("[^\n]{2,200}(?:纠纷|争议|之诉)", finds={"温禾借款纠纷一审": "温禾借款纠纷"})
_A_PARTY = Pattern(
    f"^.*(?:[某×*）]\\d?|有限(?:责任)?公司|[分支]公司|(?:与|{titles_of(Part.PARTY)})(?:.*?公司|(?:{SURNAME}){HAN}{{1,2}}?(?=[因为等之])))",
    finds={"（以下简称青禾公司）因买卖": "（以下简称青禾公司）"},
    ignores=["公司解散纠纷"],
)
_JOINING = Pattern(
    "^(?:之间|间|等(?:.?人)?|[因为的与、]|关于|[原被]告)*", finds={"之间的买卖": "之间的"}
)
_A_CAUSE = Pattern("(?:纠纷|争议|之诉|异议)", finds=["纠纷"])
_EXECUTION = Pattern("减刑|假释|暂予监外执行", finds=["减刑"])


def with_grounds(judgment: Judgment) -> Judgment:
    citations = list(citations_in(_relied_on(judgment)))
    articles = (Value(c.article, c.words.span) for c in citations if c.is_of_the_criminal_law)
    return replace(
        judgment,
        cause=_cause(judgment),
        laws=distinct(words_of(citation.law) for citation in citations),
        criminal_law_articles=distinct(articles),
    )


def _relied_on(judgment: Judgment) -> Passage:
    """The citation in the sentence that leads to the verdict."""
    whole, verdict = judgment.reading.passage(), judgment.passage("verdict")
    end = verdict.start if verdict else judgment.passage("reasoning", "opening").end
    before = whole[max(0, end - _LONGEST_CITATION) : end]
    for sentence in reversed(before.split(_SENTENCE_END)[-2:]):
        if relying := _RELYING.search(sentence.text):
            return whole[sentence.start + relying.start() : end]
        if "条" in sentence.text:
            return sentence
    return whole[:0]


def _cause(judgment: Judgment) -> Words | None:
    procedure = judgment.passage("procedure", "opening")
    if is_value(judgment.instance, "execution") and is_value(judgment.branch, "criminal"):
        found = judgment.passage("heading").first(_EXECUTION) or judgment.reading.passage().first(
            _EXECUTION
        )
    elif is_value(judgment.branch, "criminal"):
        found = procedure.first(CHARGES) or judgment.passage("charge", "verdict").first(CHARGES)
    else:
        cases = (*procedure.every(_A_CASE), *judgment.passage("heading").every(_IN_A_TITLE))
        found = next(filter(None, (_after_the_parties(case, judgment) for case in cases)), None)
    return words_of(found) if found else None


def _after_the_parties(case: Passage, judgment: Judgment) -> Passage | None:
    names = (judgment.reading.part(*party.name.span) for party in judgment.parties)
    ends = [m.end() for name in names for m in re.finditer(re.escape(name), case.text)]
    rest = case[max(ends, default=0) :]
    for lead in (_A_PARTY, _JOINING):
        rest = rest[match.end() :] if (match := lead.match(rest.text)) else rest
    return rest if len(rest) < len(case) and _A_CAUSE.search(rest.text) else None
