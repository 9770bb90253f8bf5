"""The circumstances that the court found for each defendant, and not those only argued."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from legal_ner_core.judgment.arguments import ANSWER, EXAMINING, rejected_parts
from legal_ner_core.judgment.model import TOLD, Judgment, Value, Words, distinct, is_value
from legal_ner_core.judgment.subjects import Subjects
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

CIRCUMSTANCES = {
    "自首": Pattern("自首", finds=["自首"]),
    "坦白": Pattern(
        "坦白|如实(?:地|向[^，。]{2,8})?(?:供[述认]?|交[代待]|陈述)", finds=["如实供述", "坦白"]
    ),
    "认罪认罚": Pattern("认罚|(?:愿意|自愿)接受(?:刑事)?处罚", finds={"自愿认罪认罚": "认罚"}),
    "立功": Pattern("立功", finds=["立功"]),
    "累犯": Pattern("累犯", finds=["累犯"]),
    "从犯": Pattern(
        "(?<![主胁])(?<!主、)从犯(?!罪)|起[到了]?(?:次要|辅助)",
        finds=["从犯"],
        ignores=["不分主从犯"],
    ),
    "未遂": Pattern("(?<!既)(?<!既、)未遂|意志以外[^，。]{0,8}未能?得逞", finds=["未遂"]),
    "退赃退赔": Pattern(
        "退[赃赔]|退缴|退[出缴还清回交][^，。]{0,12}?(?:赃|[款金]|所得|财物|损失|被害人)"
        "|[赃款息][^，。]{0,8}(?:退[出缴还清]|还清|归还)|(?:还清|[归偿]还)[^，。]{0,8}(?:[款息]|赃)"
        "|(?:赔[偿付]|补偿(?![款费]))(?!责任|请求|数额|范围|标准|的诉|[^，。]*意愿)",
        finds={"积极退赃": "退赃", "已赔偿损失": "赔偿"},
        ignores=["赔偿责任", "征收补偿款"],
    ),
    "谅解": Pattern("谅解", finds=["谅解"]),
    "未成年": Pattern(
        "[未不]满(?:十八|18)周?岁|(?:[系是属]|时尚?)未成年", finds=["系未成年", "不满十八周岁"]
    ),
}
_DENYING = Pattern(
    "(?:不再?(?:[能应宜予足](?!分)以?|构成|属|符合|具[有备]|是|系|存在|成立|认定|积极|愿|如实)"
    "|[未拒无](?![遂成满业前异证视论犯得能])|未能(?!得)|没有|[并而]非|^非|否认|失去)(?!.*[但且])",
    finds={"不构成累犯": "不构成", "未取得谅解": "未"},
    ignores=["系犯罪未遂", "没有前科且已"],
)
_DENIED_AFTER = Pattern(
    "不(?:能|予)?(?:成立|认定|采[纳信]|支持|符)|(?<![无不])不[当妥]|不属?实|有误|错误|^是指|^包括|不应再",
    finds={"自首不能成立": "不能成立"},
)
_OF_SOMEONE_ELSE = {
    "未成年": Pattern("[被受]害|证人|他人|对象|明知|前罪|前科|[子儿]女", finds=["被害", "前罪"]),
    "自首": Pattern("^[^经]*(?:规劝|劝说)", finds=["规劝"], ignores=["经亲友规劝"]),
    "退赃退赔": Pattern(
        "判处|应[当予该]?(?:依法|予以)?(?:承担|赔|退|$)|责令|判令|继续|要求|请求|主张|(?<!自)愿意?$"
        "|生效|亦应|应予",
        finds={"应当赔偿": "应当赔"},
    ),
}
_CREDITING = Pattern(
    "从[轻宽]|减轻|谅解|悔[罪改]|酌[情定予]|缓刑|免[予除]|考虑|鉴于|情节|积极|主动|代[为其]|全部",
    finds=["从轻"],
)
_CONFIRMING = Pattern("已|考虑|(?<!未查证)属实", finds={"原判已考虑": "已"})
_SURRENDERING = Pattern("自首|投案|到案(?!后)", finds=["投案"])
_RETRACTING = Pattern("翻供(?!.*(?:又|仍|判决前))", finds=["翻供"])
_QUOTED_LAW = Pattern("《[^》]*》|【[^】]*】|[处理]理?自首和立功", finds=["《中华人民共和国刑法》"])
_CLAUSE_END = Pattern('[，；："]|(?<=主犯)、', finds={"邵青系主犯、温禾系从犯": "、"})
_ADOPTING = Pattern("量刑建议[^。]{0,12}(?:适当|恰当|采纳)", finds=["量刑建议适当"])
_REASONED_BELOW = Pattern("(?:原判|[原一]审|法院)[^，。；]{0,8}认为|鉴于", finds=["原判据此认为"])
_FOUND_BELOW = Pattern("(?:原判决?|[原一]审(?:判决|法院)?)认定|据此", finds=["原判认定"])
_AFTER_THE_REASONS_BELOW = Pattern(
    "判决(?:如下)?：|规定，(?:判|以|认定|对|作出|遂)|宣判后|不服|上诉[^，。]{0,12}(?:称|提出|理由|认为)|二审",
    finds=["判决："],
)
_FULL_STOP = Pattern("[。\n]", finds=["。"])
_LONGEST_ANSWER = 6  # Sentences.


class Finding(NamedTuple):
    name: str
    circumstance: Words
    holds: bool

    @property
    def key(self) -> tuple[str, str]:
        return self.name, self.circumstance.value


def with_circumstances(judgment: Judgment) -> Judgment:
    if is_value(judgment.instance, "execution"):
        return judgment
    names = [judgment.reading.part(*d.name.span) if d.name else "" for d in judgment.defendants]
    reasonings = judgment.passages("reasoning") or judgment.passages("opening", "findings")[-1:]
    own = [f for each in (_examined_early(judgment), *reasonings) for f in _findings(each, names)]
    denied = {finding.key for finding in own if not finding.holds}
    below = (f for f in _findings(_reasoning_below(judgment), names) if f.key not in denied)
    found = defaultdict[str, list[Words]](list)
    for finding in (*(own or _adopted(judgment, names)), *below):
        found[finding.name] += [finding.circumstance] * finding.holds
    defendants = (
        replace(defendant, circumstances=_without_what_is_implied(judgment, found[name]))
        for name, defendant in zip(names, judgment.defendants, strict=True)
    )
    return replace(judgment, defendants=tuple(defendants))


def _examined_early(judgment: Judgment) -> Passage:
    """A court may answer the arguments before it says 本院认为."""
    last = next(reversed(judgment.passages(*TOLD)), judgment.passage())
    answer = EXAMINING.search(last.text) if judgment.passages("reasoning") else None
    if not answer:
        return last[:0]
    topic = last.text.rfind("关于", 0, answer.start())
    return last[topic if topic >= 0 else answer.start() :]


def _reasoning_below(judgment: Judgment) -> Passage:
    told = judgment.passage(*TOLD)
    cue = (
        _REASONED_BELOW.search(told.text) or _FOUND_BELOW.search(told.text)
        if is_value(judgment.instance, "second", "retrial")
        else None
    )
    return told[cue.start() :].until(_AFTER_THE_REASONS_BELOW) if cue else told[:0]


def _adopted(judgment: Judgment, names: Sequence[str]) -> Iterator[Finding]:
    """A summary judgment may only adopt the prosecution's proposal, with the grounds for it."""
    if _ADOPTING.search(judgment.passage("reasoning").text):
        subjects = Subjects(names)
        for sentence in judgment.passage("charge").sentences():
            if "建议" in sentence.text and "辩" not in sentence.text:
                yield from _stated_of(sentence, subjects, names)


def _findings(reasoning: Passage, names: Sequence[str]) -> Iterator[Finding]:
    subjects, sentences = Subjects(names), reasoning.split(_FULL_STOP)
    refused, refused_at = set[str](), 0
    for number, sentence in enumerate(sentences):
        following = "。".join(s.text for s in sentences[number + 1 : number + _LONGEST_ANSWER])
        argued = list(rejected_parts(sentence, following))
        stated = list(_stated_of(sentence, subjects, names))
        claimed = [f for f in stated if any(_lies_in(f.circumstance, part) for part in argued)]
        if claimed:
            refused, refused_at = {f.circumstance.value for f in claimed}, number
        # A court may refuse a plea for leniency and still confirm the facts behind it.
        discussed = set[str]() if _CONFIRMING.search(sentence.text) else refused
        denied = {finding.key for finding in stated if not finding.holds and finding not in claimed}
        for finding in (each for each in stated if each not in claimed):
            kind = finding.circumstance.value
            is_before = claimed and finding.circumstance.span < claimed[0].circumstance.span
            if not finding.holds or is_before or not (kind in discussed or finding.key in denied):
                yield finding
        if ANSWER.search(sentence.text) or number >= refused_at + _LONGEST_ANSWER:
            refused = set()


def _lies_in(words: Words, passage: Passage) -> bool:
    return passage.span[0] <= words.span[0] < passage.span[1]


def _stated_of(sentence: Passage, subjects: Subjects, names: Sequence[str]) -> Iterator[Finding]:
    """What each of its clauses says of each whom it is about."""
    unread = _QUOTED_LAW.sub(lambda quoted: " " * len(quoted[0]), sentence.text)
    for name in filter(None, names):  # A man may be called 赵立功.
        unread = unread.replace(name, " " * len(name))
    is_credited = _CREDITING.search(sentence.text) and "从重" not in sentence.text[-12:]
    for clause in sentence.split(_CLAUSE_END):
        about = subjects.of(clause.text)
        words = unread[clause.start - sentence.start : clause.end - sentence.start]
        stated = sorted(_stated_in(clause, words), key=lambda each: each[0].span)
        is_in_turn = "分别" in words and len(stated) == len(about)
        for turn, (circumstance, holds) in enumerate(stated):
            holds &= not (circumstance.value == "坦白" and _RETRACTING.search(sentence.text))
            if is_credited or circumstance.value != "退赃退赔":
                concerned = [about[turn]] if is_in_turn else about
                yield from (Finding(name, circumstance, holds) for name in concerned)


def _stated_in(clause: Passage, words: str) -> Iterator[tuple[Words, bool]]:
    """Each circumstance that it speaks of, and whether it holds."""
    for name, sign in CIRCUMSTANCES.items():
        for match in sign.finditer(words):
            before, after = words[: match.start()], words[match.end() :]
            is_denied = _DENYING.search(before) or _DENIED_AFTER.search(after) or "未退" in match[0]
            if not (name in _OF_SOMEONE_ELSE and _OF_SOMEONE_ELSE[name].search(before)):
                yield Value(name, clause.at(match).span), not is_denied


def _stands_alone(judgment: Judgment, account: Words) -> bool:
    words = judgment.reading.passage(account.span)
    near = judgment.reading.passage()[max(0, words.start - 80) : words.end + 80]
    (own,) = (each for each in near.sentences() if each.start <= words.start < each.end)
    return not _SURRENDERING.search(own.text) and (words.text == "坦白" or "从轻" in own.text)


def _without_what_is_implied(judgment: Judgment, found: Sequence[Words]) -> tuple[Words, ...]:
    """A truthful account is part of a surrender, unless the court credits it apart."""
    if any(each.value == "自首" for each in found):
        found = [each for each in found if each.value != "坦白" or _stands_alone(judgment, each)]
    return tuple(sorted(distinct(found), key=lambda each: list(CIRCUMSTANCES).index(each.value)))
