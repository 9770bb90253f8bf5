"""What a defendant's entry among the parties says of him."""

from collections.abc import Iterator
from dataclasses import replace

from legal_ner_core.judgment.model import (
    Defendant,
    Judgment,
    Value,
    Words,
    distinct,
    optional_words,
    words_of,
)
from legal_ner_core.judgment.values.charges import CHARGES
from legal_ner_core.judgment.values.dates import When, dates_in
from legal_ner_core.judgment.values.terms import ANY_PENALTY
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage

_SEX = Pattern(
    "(?:[，）]|性别：?)(?P<it>[男女])性?(?:[，。；、\n]|$)", finds={"邵青，男，汉族": "男"}
)
_ETHNICITY = Pattern(
    f"[，。](?:民族：?)?(?P<it>{HAN}{{1,4}}(?<!民)族)(?=[，。；、\n]|人|$)",
    finds={"男，土家族，": "土家族"},
)
_LEVEL = (
    "文盲|半文盲|不识字|小学|初小|高小|初中|高中|中学|中专|中技|职[高中]|技校"
    "|大专|专科|高职|本科|大学|研究生|硕士|博士"
)
_SCHOOLING = Pattern(
    f"(?:[，。]|文化程度[：为]?|学历：?)(?P<it>(?:大学(?=本科|专科))?(?:{_LEVEL})(?:研究生)?)"
    "(?=文化|学历|[肄毕]业|程度|.年级|在读|[，。；、\n]|$)",
    finds={"汉族，初中文化，": "初中"},
    ignores=["汉族，小学教师"],
)
_WORK = Pattern(
    "^(?:职业[：为]?|(?:捕前|案发前|案发时)?原?[系任为]?)(?P<it>无业|无[^，]{0,4}(?:职业|工作)|.*?"
    "(?:[农居村牧渔]民|务[农工]|业农|工程师|打工|经商|个体.*|自由职业者?|[工商]人|[职员民电机]工|[^人党团]员|人员|司机|学生|教师"
    "|医[生师]|护士|经理|[董理监干]事长?|主任|摊主|馆长|书记|[局科处所院校厂队镇乡股站组行县市部]长|法定代表人|负责人|股东"
    "|老板|业主|经营者|会计|出纳|保安|厨师|干部|民警|退休|[待失]业|主管|总监|公务员))$",
    finds={"农民": "农民", "系青禾公司经理": "青禾公司经理"},
    ignores=["中共党员"],
)
_NO_WORK = Pattern(
    "^(?:现|家|暂|捕前)?住|户籍|行政区居民|^因|^曾因|出生|代表$(?<!法定代表)",
    finds=["户籍"],
)
_PRIOR = Pattern(
    f"(?:判处?|被处|单处)[^，。；]{{0,12}}?(?:{ANY_PENALTY}|罚金|刑)|判刑",
    finds={"被判处拘役三个月": "判处拘役三个月"},
)
_IN_THIS_CASE = Pattern("因本案|涉嫌|现因", finds=["因本案"])
_CUSTODY = {
    "detained": Pattern(
        "刑事?拘留?|(?<!行政)(?<!治安)(?<!司法)拘留(?![所\\d一二三五七十])", finds=["刑事拘留"]
    ),
    "arrested": Pattern(
        "(?<!不予批准)(?<!不批准)(?<!不予)逮捕|转捕|(?<=[局关法日])执行(?![^，。；])",
        finds=["逮捕"],
        ignores=["不批准逮捕"],
    ),
    "bailed": Pattern("(?<!解除)取保候?审?(?!期)", finds=["取保候审"], ignores=["解除取保候审"]),
    "under_house_arrest": Pattern("(?<!解除)监视居住", finds=["监视居住"]),
}
_ONLY_APPROVED = Pattern("(?:批准|决定)$", finds=["批准"])


def with_particulars(judgment: Judgment) -> Judgment:
    defendants = (_described(d, judgment.reading.passage(d.entry)) for d in judgment.defendants)
    return replace(judgment, defendants=tuple(defendants))


def _described(defendant: Defendant, entry: Passage) -> Defendant:
    dates = dates_in(entry.reading, entry.span) if entry else []
    sex = entry.first(_SEX)
    custody = {name: distinct(_days_of(entry, sign, dates)) for name, sign in _CUSTODY.items()}
    return replace(
        defendant,
        sex=Value("male" if sex.text == "男" else "female", sex.span) if sex else None,
        birth_date=next(
            (Value(str(w), w.span) for w in dates if w.is_birth and not w.inferred), None
        ),
        ethnicity=optional_words(entry.first(_ETHNICITY)),
        schooling=optional_words(entry.first(_SCHOOLING)),
        occupation=optional_words(next(_occupations(entry), None)),
        prior_convictions=tuple(_prior_convictions(entry)),
        detained=custody["detained"],
        arrested=custody["arrested"],
        bailed=custody["bailed"],
        under_house_arrest=custody["under_house_arrest"],
    )


def _occupations(entry: Passage) -> Iterator[Passage]:
    for clause in entry.clauses()[1:]:
        if not _NO_WORK.search(clause.text) and (work := clause.first(_WORK)):
            yield work


def _prior_convictions(entry: Passage) -> Iterator[Words]:
    """Each is named by its charge."""
    for sentence in entry.sentences():
        told = 0
        for sentencing in _PRIOR.finditer(sentence.text):
            reason = sentence[told : sentencing.start()]
            is_combined = told and not ("年" in reason.text or "因" in reason.text)
            if not is_combined and not _IN_THIS_CASE.search(reason.text):
                yield words_of(reason.first(CHARGES) or sentence.at(sentencing))
            told = sentencing.end()


def _days_of(entry: Passage, measure: Pattern, dates: list[When]) -> Iterator[Words]:
    """The date is the last before the measure in its sentence, or each of a list of dates."""
    past = [match.end() for match in _PRIOR.finditer(entry.text)]
    this_case = next((m.start() for m in _IN_THIS_CASE.finditer(entry.text)), max(past, default=0))
    found = []
    for taken in entry[this_case:].every(measure):
        before = entry[: taken.start - entry.start]
        sentence_start = before[before.text.rfind("。") + 1 :].span[0]
        own = [w for w in dates if sentence_start <= w.span[0] < taken.span[0] and not w.is_birth]
        is_approval = bool(_ONLY_APPROVED.search(before.text[-2:]))
        found += [(is_approval, Value(str(w), w.span)) for w in _last_listed(entry, own) if w.month]
    is_carried_out = any(not is_approval for is_approval, _ in found)
    yield from (day for is_approval, day in found if not (is_approval and is_carried_out))


def _last_listed(entry: Passage, dates: list[When]) -> list[When]:
    first = len(dates) - 1
    while (
        first > 0 and entry.reading.part(dates[first - 1].span[1], dates[first].span[0]) in "、和及"
    ):
        first -= 1
    return dates[max(first, 0) :]
