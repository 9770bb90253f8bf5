"""The circumstances that the court found for each defendant, and not those only argued."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from legal_ner_core.judgment.model import TOLD, Judgment, Value, Words, distinct, is_value
from legal_ner_core.text.names import COMMON_SURNAMES
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

CIRCUMSTANCES = {
    "自首": Pattern("自首", finds=["自首"]),
    "坦白": Pattern(
        "坦白|如实(?:地|向[^，。]{2,8})?(?:供[述认]|交[代待]|陈述)", finds=["如实供述", "坦白"]
    ),
    "认罪认罚": Pattern("认罚|(?:愿意|自愿)接受(?:刑事)?处罚", finds={"自愿认罪认罚": "认罚"}),
    "立功": Pattern("立功", finds=["立功"]),
    "累犯": Pattern("累犯", finds=["累犯"]),
    "从犯": Pattern(
        "(?<![主胁])(?<!主、)从犯(?!罪)|起[到了]?(?:次要|辅助)",
        finds=["从犯"],
        ignores=["不分主从犯"],
    ),
    "未遂": Pattern("(?<!既)未遂|意志以外[^，。]{0,8}未能?得逞", finds=["未遂"]),
    "退赃退赔": Pattern(
        "退[赃赔]|退[出缴还清回交][^，。]{0,12}?(?:赃|[款金]|所得|财物|损失|被害人)"
        "|[赃款息][^，。]{0,8}(?:退[出缴还清]|还清|归还)|(?:还清|[归偿]还)[^，。]{0,8}(?:[款息]|赃)"
        "|(?:赔[偿付]|补偿(?=[^，。]{0,8}(?:害人|损失)))(?!责任|请求|数额|范围|标准|的诉|[^，。]*意愿)",
        finds={"积极退赃": "退赃", "已赔偿损失": "赔偿"},
        ignores=["赔偿责任", "征收补偿款"],
    ),
    "谅解": Pattern("谅解", finds=["谅解"]),
    "未成年": Pattern(
        "[未不]满(?:十八|18)周?岁|(?:[系是属]|时尚?)未成年", finds=["系未成年", "不满十八周岁"]
    ),
}
_DENYING = Pattern(
    "不(?:[能应宜予足](?!分)以?|构成|属|符合|具[有备]|是|系|存在|成立|认定|积极|愿|如实)|[未拒无](?![遂成满业前异证视论犯])|没有|[并而，]非|^非|否认",
    finds={"不构成累犯": "不构成", "未取得谅解": "未"},
    ignores=["系犯罪未遂"],
)
_DENIED_AFTER = Pattern(
    "不(?:能|予)?(?:成立|认定|采[纳信]|支持|当|妥|符)|有误|错误|^是指",
    finds={"自首不能成立": "不能成立"},
)
_OWED = Pattern(
    "判处|应[当予该]?(?:依法|予以)?(?:承担|赔|退)|责令|判令|继续|要求|请求|主张|(?<!自)愿意?[赔退]|生效|亦应|应予",
    finds={"应当赔偿": "应当赔"},
)
_DONE = Pattern("积极|主动|代[为其]|全部", finds=["积极"])
_LENIENT = Pattern(
    "从[轻宽]|减轻|谅解|悔[罪改]|酌[情定予]|缓刑|免[予除]|考虑|鉴于|情节", finds=["从轻"]
)
_ARGUING = Pattern(
    '提出|所提|辩称|(?<![了有行])辩解|上诉[称认]|诉称|辩护人(?:[^，。；]{0,6}认为|关于|以|称)|(?<=；)认为|是否|"'
    "|(?:公诉机关|起诉书|检察[院员官])[^，。；]{0,4}(?:指控|认[定为])(?=[^，。；]{0,15}(?:系|具有|属))",
    finds={"辩护人提出系自首": "提出"},
)
_AN_ARGUMENT = Pattern(
    "(?:辩护|上诉|抗诉|代理|申诉|公诉|[的之等])(?:意见|理由|观点|辩解)",
    finds={"系自首的辩护意见": "辩护意见"},
)
_TOPIC = Pattern("^|；|关于|对于", finds={"关于自首": ""})
_EXAMINING = Pattern("经[审核]?查|本院认为|审理认为", finds=["经查"])
_ANSWER = Pattern(
    "(?P<rejected>(?:不|难以|无法)(?:予|能|以)?以?(?:采[纳信]|支持|成立)|不符"
    "|[无没缺][有乏]?[^，。]{0,8}[依根]据|于法无据|不当|有误|纠正)|采[纳信]|支持|成立|正确|(?<!不)属实|相符",
    finds={"不予采纳": "不予采纳", "予以采纳": "采纳"},
)
_EVERYONE = Pattern(
    "(?:[二两三四五六七八九十各\\d]|上述|以上)[名位]?(?:原审)?(?:被告|上诉)人|[二两三四五]人均?",
    finds=["二被告人"],
)
_ANOTHER = Pattern(
    f"(?:而|但|另)?(?:(?:原审)?被告人|上诉人|同案[人犯])(?![于曾向方付任常])[{COMMON_SURNAMES}]",
    finds={"同案人贺岚系累犯": "同案人贺"},
)
_BEFORE_AN_OBJECT = Pattern("揭发|检举|协助|规劝|伙同|(?<![人，])在|[受与]", finds=["揭发"])
_OF_ANOTHER_AGE = Pattern("[被受]害|证人|他人|对象|明知|前罪|前科|[子儿]女", finds=["被害", "前罪"])
_QUOTED_LAW = Pattern("《[^》]*》|[处理]理?自首和立功", finds=["《中华人民共和国刑法》"])
_REASONED_BELOW = Pattern(
    "(?:原判|[原一]审|法院)[^，。；]{0,8}认为|鉴于|据此", finds=["原判据此认为"]
)
_AFTER_THE_REASONS_BELOW = Pattern(
    "判决(?:如下)?：|规定，(?:判|以|认定|对|作出|遂)|宣判后|不服|上诉[^，。]{0,12}(?:称|提出|理由|认为)|二审",
    finds=["判决："],
)
_FULL_STOP = Pattern("[。\n]", finds=["。"])


class Finding(NamedTuple):
    name: str
    circumstance: Words
    is_found: bool


def with_circumstances(judgment: Judgment) -> Judgment:
    if is_value(judgment.instance, "execution"):
        return judgment
    names = [judgment.reading.part(*d.name.span) if d.name else "" for d in judgment.defendants]
    reasonings = judgment.passages("reasoning") or judgment.passages("opening", "findings")[-1:]
    own = [
        finding
        for reasoning in (_examined_early(judgment), *reasonings)
        for finding in _findings(reasoning, names)
    ]
    denied = {(each.name, each.circumstance.value) for each in own if not each.is_found}
    below = _findings(_reasoning_below(judgment), names)
    standing = [
        *own,
        *(each for each in below if (each.name, each.circumstance.value) not in denied),
    ]
    found = defaultdict[str, list[Words]](list)
    for finding in (each for each in standing if each.is_found):
        found[finding.name].append(finding.circumstance)
    defendants = (
        replace(defendant, circumstances=_without_what_is_implied(judgment, found[name]))
        for name, defendant in zip(names, judgment.defendants, strict=True)
    )
    return replace(judgment, defendants=tuple(defendants))


def _examined_early(judgment: Judgment) -> Passage:
    """A court may answer the arguments before it says 本院认为."""
    last = next(reversed(judgment.passages(*TOLD)), judgment.passage())
    answer = _EXAMINING.search(last.text) if judgment.passages("reasoning") else None
    if not answer:
        return last[:0]
    topic = last.text.rfind("关于", 0, answer.start())
    return last[topic if topic >= 0 else answer.start() :]


def _reasoning_below(judgment: Judgment) -> Passage:
    told = judgment.passage(*TOLD)
    cue = (
        _REASONED_BELOW.search(told.text)
        if is_value(judgment.instance, "second", "retrial")
        else None
    )
    return told[cue.start() :].until(_AFTER_THE_REASONS_BELOW) if cue else told[:0]


def _findings(reasoning: Passage, names: Sequence[str]) -> Iterator[Finding]:
    """A clause is about those whom it names, or else those last named."""
    about = list(names)
    sentences = reasoning.split(_FULL_STOP)
    for number, sentence in enumerate(sentences):
        following = "。".join(each.text for each in sentences[number + 1 : number + 4])
        argued = list(_rejected_parts(sentence, following))
        refused = {each.value for part in argued for each, _ in _stated_in(part)}
        is_credited = _LENIENT.search(sentence.text) and "从重" not in sentence.text[-12:]
        for clause in (c for part in sentence.split(_QUOTED_LAW) for c in part.clauses()):
            about = _named_in(clause.text, names) or (
                [] if _ANOTHER.match(clause.text) and any(names) else about
            )
            is_argued = any(clause.start < part.end and part.start < clause.end for part in argued)
            is_answer = any(part.end <= clause.start for part in argued)
            stated = [] if is_argued else sorted(_stated_in(clause), key=lambda each: each[0].span)
            is_in_turn = "分别" in clause.text and len(stated) == len(about)
            for turn, (circumstance, is_found) in enumerate(stated):
                concerned = [about[turn]] if is_in_turn else about
                is_payment = circumstance.value == "退赃退赔"
                if is_payment and (
                    _OWED.search(clause.text) or not (is_credited or _DONE.search(clause.text))
                ):
                    continue
                # A court may refuse a plea for leniency and still confirm the facts behind it.
                if not (is_answer and circumstance.value in refused and not _confirms(sentence)):
                    yield from (Finding(name, circumstance, is_found) for name in concerned)


def _confirms(sentence: Passage) -> bool:
    return any(cue in sentence.text for cue in ("已", "考虑", "属实"))


def _rejected_parts(sentence: Passage, following: str) -> Iterator[Passage]:
    """What a party argued, unless the court goes on to accept it."""
    text, at = sentence.text, 0
    while cue := min(
        filter(None, (_ARGUING.search(text, at), _AN_ARGUMENT.search(text, at))),
        key=re.Match.start,
        default=None,
    ):
        if _ARGUING.match(text, cue.start()):
            start = max(text.rfind(mark, 0, cue.start()) for mark in "，；") + 1
        else:
            start = [topic.start() for topic in _TOPIC.finditer(text, 0, cue.start())][-1]
        examining = _EXAMINING.search(text, cue.end())
        named = _AN_ARGUMENT.search(
            text, cue.start(), examining.start() if examining else len(text)
        )
        is_named_after = named and not text[named.end() :].startswith(("是", "为", "：", "称"))
        end = named.end() if named and is_named_after else examining.start() if examining else None
        answer = _ANSWER.search(text, end or cue.end())
        end = end or (answer.start() if answer else len(text))
        if not _is_accepted(text[end:] if answer else following):
            yield sentence[max(start, at) : end]
        at = max(answer.end() if answer else end, cue.end())


def _is_accepted(reply: str) -> bool:
    """By the court's answers up to the next argument."""
    first = _ANSWER.search(reply)
    another = first and _ARGUING.search(reply, first.end())
    stop = first and _FULL_STOP.search(reply, first.end())
    end = min((cue.start() for cue in (another, stop) if cue), default=len(reply))
    answers = list(_ANSWER.finditer(reply, 0, end))
    return bool(answers) and (
        answers[0][0] == "属实" or not any(each["rejected"] for each in answers)
    )


def _named_in(clause: str, names: Sequence[str]) -> list[str]:
    named, rest = [], _BEFORE_AN_OBJECT.split(clause)[0]
    for name in sorted(filter(None, names), key=len, reverse=True):
        rest, count = re.subn(f"{re.escape(name)}(?![某甲乙丙丁])", " ", rest)
        named += [name] * bool(count)
    return sorted(named, key=clause.find) or list(names) * bool(_EVERYONE.search(clause))


def _stated_in(clause: Passage) -> Iterator[tuple[Words, bool]]:
    """Each circumstance that it speaks of, and whether it holds."""
    for name, sign in CIRCUMSTANCES.items():
        for match in sign.finditer(clause.text):
            before, after = clause.text[: match.start()], clause.text[match.end() :]
            is_denied = _DENYING.search(before[-16:]) or _DENIED_AFTER.search(after)
            if not (name == "未成年" and _OF_ANOTHER_AGE.search(before)):
                yield Value(name, clause.at(match).span), not is_denied


def _without_what_is_implied(judgment: Judgment, found: Sequence[Words]) -> tuple[Words, ...]:
    """A truthful account is part of a surrender, unless the court names it 坦白 besides."""
    if any(each.value == "自首" for each in found):
        found = [e for e in found if e.value != "坦白" or judgment.reading.part(*e.span) == "坦白"]
    return tuple(sorted(distinct(found), key=lambda each: list(CIRCUMSTANCES).index(each.value)))
