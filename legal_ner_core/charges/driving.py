"""Dangerous driving, which is mostly drunk driving."""

from collections.abc import Iterator, Sequence

from legal_ner_core.charges.episodes import passages, tellings
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.family import Column, Table, Total
from legal_ner_core.charges.rows import (
    Episode,
    Offence,
    Words,
    date_of,
    name_at,
    once_each,
    words_at,
)
from legal_ner_core.judgment.alcohol import alcohol_tests, drivers_tests
from legal_ner_core.judgment.model import Doubt, distinct
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.amounts import Amount, Sum
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Span

_CHARGES = {"driving": Pattern("危险驾驶罪", finds=["危险驾驶罪"])}
_SIGN = Pattern(
    "(?:[醉饮]酒|酒后).{0,60}驾|醉驾|(?:酒精|乙醇|血醇)(?:含量|浓度|成[分份])|mg/100ml|毫克/(?:100|一?百)毫升"
    "|核载|核定载[客员人]|额定乘员|超员|校车业务|追逐竞驶|驾驶[^。]{0,60}危险化学",
    finds=["酒后驾", "乙醇含量"],
)
_DRIVING = Pattern(
    "驾[驶车乘着](?![证员人室座位资执]|机动车[的罪]|罪|的?(?:犯罪)?事实|部分)|[骑开]着?[^，。]{0,12}车(?=[^，。]{0,20}[行沿从由上])",
    finds=["驾驶"],
    ignores=["驾驶证", "危险驾驶罪"],
)
_VEHICLE = Pattern(
    "(?:驾[驶乘着]|驾(?!车)|骑)(?![证员人])(?P<it>[^，。；驾]{0,40}?(?:[轿客货汽卡校托包野动轮用引务租卸程]车|拖拉机|机动车))(?!驾驶|道|行驶证)",
    finds={"驾驶青A12345号小型轿车": "青A12345号小型轿车"},
    ignores=["驾驶证"],
)
_ANY_VEHICLE = "机动车"
_UNTIL = (
    "(?=时|被|[，。；]|与(?![^，。]{1,14}(?:[交路]口|交[叉汇界]))"
    "|[由自][东南西北]|行驶|往|因|发生|撞|倒车|[左右]转)"
)
_ROADS = (
    Pattern(
        f"(?:[行驶开]至|行驶[到在]|[途行]经|车[至到])(?P<it>[^，。；]{{2,50}}?){_UNTIL}",
        finds={"行驶至柳桥路口时": "柳桥路口"},
    ),
    Pattern(
        f"[沿在](?P<it>[^，。；]{{1,40}}?(?:[路街道线桥]|高速|门口|附近)[^，。；]{{0,10}}?){_UNTIL}",
        finds={"沿柳桥路由东向西": "柳桥路"},
    ),
)
_HOUR = Pattern(
    r"(?:凌晨|[上中下]午|早[上晨]|傍晚|晚上?|夜间?)?[\d零]{1,2}[时点](?:\d{1,2}分?|半)?(?:许|左右)?|凌晨",
    finds=["21时40分许"],
)
_ACCIDENT = Pattern(
    "相[撞碰刮]|[碰刮擦冲]撞|撞[上到倒击伤坏毁向在]|追尾|[刮剐][擦蹭碰]|[碰擦][擦刮碰]|侧翻|翻[车入]|摔[倒伤]|坠入|(?:发生|造成)[^，。]{0,30}事故",
    finds=["追尾", "发生交通事故"],
)
_DENIED = Pattern("[未没无]有?(?:发生|造成)", finds=["未发生"])
_FAULT = Pattern(
    "(?:[负担]|承担)[^，。；]{0,14}?(?:全部|主要|同等|次要|全|主)责任?|[无不](?:负|承担)?(?:事故)?责任",
    finds=["负事故全部责任", "无责任"],
)
_DRINKING = Pattern("酒|醉|乙醇", finds=["酒"])
_LIMIT = 80  # mg/100ml, from which a driver is drunk.


class DrivingTable(Table):
    family, charges, sign = "driving", _CHARGES, _SIGN
    columns = (
        Column("hour", "hours"),
        Column("road", "roads"),
        Column("driver", "suspects"),
        Column("vehicle", "vehicles"),
        Column("blood", "blood_alcohol", "figures", adds_up=False),
        Column("breath", "breath_alcohol", "figures", adds_up=False),
        Column("accident", "accident"),
        Column("fault", "fault"),
    )

    @classmethod
    def episodes(cls, facts: Facts, charged: Sequence[str]) -> list[Episode]:
        every = [drives for telling in tellings(facts) if (drives := _drives(facts, telling))]
        tested = (drives for drives in every if any(_is_tested(facts, d) for d in drives))
        return [
            Episode(tuple(parts), "driving") for parts in next(tested, every[0] if every else [])
        ]

    def fill(self, episodes: Sequence[Episode]) -> None:
        for episode in episodes:
            earlier, row = self.rows[-1:], self.add_row(episode)
            told = [self.reading.passage(part) for part in row.parts]
            drive = next((found for p in told if (found := p.first(_DRIVING))), told[0][:0])
            road = next(
                (found for r in _ROADS for p in told if (found := _after(p, drive).first(r))), None
            )
            self._when(row, road or drive, earlier)
            vehicles = [each for passage in told for each in passage.every(_VEHICLE)]
            vehicles.sort(key=lambda vehicle: vehicle.text == _ANY_VEHICLE)
            accidents = (c for c in _clauses(told, _ACCIDENT) if not _DENIED.search(c.text))
            cells = {
                "road": [road] if road else [],
                "vehicle": vehicles[:1],
                "accident": list(accidents)[:3],
                "fault": list(_clauses(told, _FAULT)),
            }
            for name, each_found in cells.items():
                row.words[name] = once_each(
                    words_at(self.reading, each.span) for each in each_found
                )
            row.words["driver"] = self._driver(row, drive)
            self._tests(row, told)
        if len(self.rows) == 1:
            self._from_the_record(self.rows[0])

    def totals(self) -> list[Total]:
        return [
            Total(f"title_{test}", Sum(amount.value), span=amount.span)
            for row in self.completed
            for test in ("blood", "breath")
            for amount in row.sums[test]
        ]

    def doubts(self) -> Iterator[Doubt]:
        yield from super().doubts()
        for row in self.completed:
            blood, text = row.sums["blood"], self.facts.text(*row.parts)
            if len(blood) > 1:
                yield Doubt.of("blood_tests", *(amount.span for amount in blood))
            elif not blood and _DRINKING.search(text) and "blood" not in row.corrected:
                yield Doubt.of("no_blood_test", row.span)
            elif blood and not _LIMIT <= blood[0].value < 10 * _LIMIT:
                yield Doubt.of("unlikely_reading", blood[0].span)

    def _when(self, row: Offence, moment: Passage, earlier: Sequence[Offence]) -> None:
        """That of the drive, and not of the drinking before it."""
        lead = (row.span[0], max(moment.span[1], row.span[0]))
        dates = self.facts.dates.within(lead)
        row.when = dates[-1] if dates else date_of(self.facts, row.parts, earlier)
        hours = self.reading.spans(_HOUR, lead) or self.reading.spans(_HOUR, row.parts[0])[:1]
        row.words["hour"] = [words_at(self.reading, span) for span in hours[-1:]]

    def _driver(self, row: Offence, drive: Passage) -> list[Words]:
        tried = [p for p in self.facts.judgment.people if Part.DEFENDANT in p.parts]
        before = self.facts.mentions.within((row.span[0], drive.span[0]))
        named = [m for m in before if m.name in {person.name for person in tried}] or before[:1]
        if named:
            return [name_at(self.reading, named[-1].span)]
        return [name_at(self.reading, p.mentions[0].span, True) for p in tried if len(tried) == 1]

    def _tests(self, row: Offence, told: Sequence[Passage]) -> None:
        tests = list(drivers_tests(self.facts.judgment, told))
        for kind in ("blood", "breath"):
            numbers = distinct(number for test, number in tests if test == kind)
            row.sums[kind] = [Amount(number.span, number.value) for number in numbers]
        placed = {number.value for test, number in tests if test != "unclear"}
        for number in (number for _, number in tests if number.value not in placed):
            row.doubt("blood", "which_test", number.span)

    def _from_the_record(self, row: Offence) -> None:
        """The reading may stand only in the evidence, or a person may have corrected it there."""
        recorded = self.facts.judgment.blood_alcohol
        if recorded and (recorded.corrected or not row.sums["blood"]):
            row.sums["blood"] = [Amount(recorded.span, recorded.value)]


def _act_in(text: str) -> int | None:
    return drive.end() if (drive := _DRIVING.search(text)) else None


def _drives(facts: Facts, telling: Sequence[Span]) -> list[list[Span]]:
    """A drive runs on through its tests, until someone drives again after one."""
    drives: list[list[Span]] = []
    drinking: int | None = None
    for span, follows_on in passages(facts, telling, _act_in):
        text = facts.text(span)
        is_anew = _VEHICLE.search(text) and any(road.search(text) for road in _ROADS)
        is_another = (
            is_anew and drives and _is_tested(facts, drives[-1]) and _is_tested(facts, [span])
        )
        if is_another or (not drives and (_act_in(text) or _SIGN.search(text))):
            start = drinking if drinking is not None and follows_on and not drives else span[0]
            drives.append([(start, span[1])])
        elif not drives:
            drinking = span[0] if _DRINKING.search(text) else None  # It may hold the date.
        elif drives and follows_on:
            drives[-1][-1] = (drives[-1][-1][0], span[1])
        elif drives and not is_anew:
            drives[-1].append(span)
    return drives


def _is_tested(facts: Facts, parts: Sequence[Span]) -> bool:
    return any(True for part in parts for _ in alcohol_tests(facts.reading.passage(part)))


def _after(passage: Passage, words: Passage) -> Passage:
    return passage[max(0, words.start - passage.start) :]


def _clauses(told: Sequence[Passage], saying: Pattern) -> Iterator[Passage]:
    return (
        clause for passage in told for clause in passage.clauses() if saying.search(clause.text)
    )
