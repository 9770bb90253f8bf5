"""Join every mention of someone, by any name, into one person, and tell who is under age."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from legal_ner_core.document import Entity, without_overlaps
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.aliases import (
    FOND,
    addressed_in,
    forms_of,
    is_an_address,
    mentions_by_alias,
    nicknames_in,
    with_its_title,
)
from legal_ner_core.judgment.columns import names_in_columns, places_of_headings
from legal_ner_core.judgment.entries import PARTIES, PERSON
from legal_ner_core.judgment.introductions import (
    NO_SURNAME,
    NOT_IN_A_NAME,
    back_to_its_title,
    follows_a_title,
    introduced_in,
    is_common,
    is_left_over,
    shaped_like_names,
    up_to_a_word,
)
from legal_ner_core.judgment.latin_names import in_latin_letters
from legal_ner_core.judgment.model import Judgment, Mention, Person
from legal_ner_core.judgment.names import NAME, mentions_of
from legal_ner_core.judgment.titles import OFFICIALS, PRIVATE, PROTECTED, Part, parts_in, titles_of
from legal_ner_core.judgment.values.dates import dates_in
from legal_ner_core.judgment.values.drugs import DRUG
from legal_ner_core.text.names import GIVEN_CHARACTERS
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage, Reading, Span
from legal_ner_core.text.words import WordMatcher, word_class

_UNUSUAL_NAME = Pattern(f"{HAN}{{2,6}}", finds=["冉明远", "扎西顿珠"])
_NO_NAME = Pattern(
    "(?:[姓镇村乡寨厂]|政府|公司)$|^上[列述]|^班?学生$|^[万千百]?元[正整]|^[壹贰叁肆伍陆柒捌玖拾]*[万仟佰]元$",
    finds={"柳桥村": "村"},
)
_A_TITLE_WITHIN = Pattern(
    f"(?:{titles_of(*PRIVATE)}|[妻夫]|小名|[绰外]号|容留)(?=..)", finds={"门卫韩索菲": "门卫"}
)
_A_BYSTANDER = Pattern(f"{titles_of(Part.BYSTANDER)}$", finds=["店员"])
_OF_A_REGION = Pattern("[^·]{2,4}?(?:[省县]|市(?![场民]))", finds=["临溪县"])
_AN_APP = Pattern("抖音|快手|小红书|陌陌|探探|闲鱼|钉钉|美团|滴滴|拼多多|群里", finds=["抖音"])
_NEVER_A_NAME = Pattern(
    "^[他她我你].$|[了的]$|^(?:容留|[既未]遂|[主从累初偶共]犯|自首|坦白|[缓量]刑|[销退分]赃)$",
    finds=["他姐", "既遂"],
)
_DONE_BY_SOMEONE = "持用拿说称叫让打骂跑走去到又还便就也的被把将对向给"
_A_GIVEN_NAME = Pattern(f"[{GIVEN_CHARACTERS}]{{2}}", finds=["德顺"])
_A_PET_NAME = Pattern(
    f"(?![爸妈爷奶姥哥姐弟妹叔伯姑舅婶嫂公婆太])({HAN})\\1", finds=["露露"], ignores=["姐姐"]
)
_SURE, _LEAST_SCORE_IF_A_GIVEN_NAME = 0.98, 0.65
_LEAST_SHARE_FOUND = 0.3
_LEAST_SCORE, _LEAST_SCORE_IF_UNUSUAL, _LEAST_SCORE_IF_A_WORD = 0.4, 0.6, 0.9

_AGE = (
    r"(?<![\d二三四五六七八九十满大小差])(?:1[0-7]|\d|十[一二三四五六七]?|[一二两三四五六七八九])"
)
_UNDER_AGE = Pattern(
    "[（，]?(?:[男女]，|[^，。、\n与和及的]{0,6}?)?"
    f"(?:{_AGE}周?岁|[未不]满(?:1[4-8]|十[四六八])周?岁|[系是属]未成年)",
    finds=["（16周岁", "作案时未满十八周岁", "系未成年"],
    ignores=["，26岁"],
)
_HAS_A_GUARDIAN = Pattern(
    f"(?:(?![。\n]{titles_of(*PARTIES)}).)*?[。\n]{titles_of(Part.GUARDIAN)}",
    finds=["，男，学生。法定代理人"],
)
_HOUR = Pattern(r"\d{1,2}[时点]|凌晨|[上中下]午|[傍夜]?晚|夜", finds=["22时", "凌晨"])
_SHELTERING = Pattern("容留", finds={"邵某容留": "容留"})
_AN_ACT = Pattern("[持拿翻趁窜驾遂]", finds=["持"])  # No name has one after its second character.
_A_BRAND_OR_CASE = Pattern(
    rf"(?:品牌|型号|商标)[为：]\"?{HAN}{{2}}|（\d{{4}}）{HAN}{{1,10}}字第\d+号",
    finds=["品牌：本菱", "（2012）苏商再提字第9号"],
)
_AS_A_BRAND = Pattern(
    '"?(?:品牌(?![经总方代])|牌(?![照号友局桌子坊技运品瘾九]))', finds=["牌"], ignores=["牌照"]
)
_INTO_A_SUM = Pattern(rf"(?!某){HAN}\d[\d.]+[万元]", finds=["禾8000元"])
_IN_A_LIST = Pattern(f"(?<=、){HAN}{{2,3}}(?<!某)(?=、)", finds={"、江南、": "江南"})
_ADULT_AGE = 18
_NEARBY = 40  # Characters, from a name to the birth date that follows it.


def with_people(judgment: Judgment) -> Judgment:
    reading, whole = judgment.reading, judgment.reading.passage()
    found = (*judgment.bystanders, *judgment.entities)
    entities = sorted(_mended(reading, found), key=lambda entity: not entity.confirmed)
    listed = {s: part for s, part in _listed(judgment) if PERSON.fullmatch(reading.part(*s))}
    # The models know no Latin names, and where one is unsure it may have cut a name short.
    latin, worded = list(in_latin_letters(whole)), [*introduced_in(whole), *addressed_in(whole)]
    certain = [*latin, *names_in_columns(whole)]
    sure = [*certain, *_outreaching(worded, entities)]
    pointed_out = [*certain, *worded, *shaped_like_names(whole), *_with_a_surname(whole, entities)]
    pointed_out += _between_names(whole, entities)
    likely = [name.span for name in pointed_out]
    mentions = mentions_of(reading, entities, likely, [*(name.span for name in sure), *listed])
    parts_at = {start: part for (start, _), part in listed.items()}
    by_name = defaultdict[str, list[Mention]](list)
    headings = places_of_headings(whole)
    mentions = [m for m in mentions if m.confirmed or m.span[0] not in headings]
    for mention in (m for m in mentions if m.confirmed or not _AN_APP.fullmatch(m.name)):
        parts = (parts_at[mention.span[0]],) if mention.span[0] in parts_at else mention.parts
        by_name[mention.name].append(replace(mention, parts=parts))
    found_at = {e.start: e for e in sorted(entities, key=lambda e: (e.confirmed, e.score or 0))}
    evident = {name.text for name in pointed_out}
    doubtful = {
        n
        for n, own in by_name.items()
        if (n not in evident and not _is_plausible(reading, own, found_at))
        or _is_something_else(own, by_name.keys())
    }
    nicknames = [pair for pair in nicknames_in(whole, mentions) if pair[0].span[0] not in headings]
    doubtful -= {name for nickname, bearer in nicknames for name in (nickname.text, bearer)}
    births = _births_of_minors(reading)
    people = (
        Person(
            name,
            tuple(own),
            is_minor=any(_shows_a_minor(reading, mention, births) for mention in own),
            is_plausible=name not in doubtful,
        )
        for name, own in _with_aliases(reading, by_name, doubtful, nicknames).items()
    )
    return replace(judgment, people=tuple(people))


def _mended(reading: Reading, found: Sequence[Entity]) -> Iterator[Entity]:
    """The people whom a model found. It may take in a title, or leave part of a name out."""
    people = [entity for entity in found if kind_of(entity.label) == "person"]
    ends = dict(reading.index_span(*entity.span) for entity in people)
    not_people = {at for match in reading.find(_A_BRAND_OR_CASE) for at in range(*match.span())}
    for entity in people:
        start, end = reading.index_span(*entity.span)
        is_no_person = start in not_people
        end -= _runs_into_a_number(reading.text, start, end)
        start = back_to_its_title(reading.passage(entity.span)).start
        start += reading.text.startswith("*", start)  # A bank shows 贺岚清 as *岚清.
        if title := _A_TITLE_WITHIN.match(reading.text, start, end):
            start = title.end()
        elif verb := _SHELTERING.search(reading.text, start, end + 1):
            start, end = (start, verb.start()) if verb.start() > start else (verb.end(), end)
        elif "·" in reading.text[start:end]:
            end = up_to_a_word(reading.passage(entity.span)).end
        elif act := _AN_ACT.search(reading.text, start + 2, end):
            end = act.start()
        elif end - start == 1 and reading.text[end : end + 1] not in "、，。与及":
            end = ends.get(end) or ends.get(end + 1) or end
        elif end - start == 2 and (entity.score or 1) < _SURE:
            end += is_left_over(reading.text, end)
        is_no_person |= bool(_AS_A_BRAND.match(reading.text, end))
        is_no_person |= bool(
            _OF_A_REGION.match(reading.text, start, end + 1)
            or DRUG.fullmatch(reading.text, start, end)
            or _NO_NAME.search(reading.text[start:end])
        )
        if entity.confirmed:
            yield entity
        elif end - start > 1 and not is_no_person:
            first, last = reading.typed_span(start, end)
            yield replace(entity, start=first, end=last)


def _runs_into_a_number(text: str, start: int, end: int) -> bool:
    return end - start > 2 and bool(_INTO_A_SUM.match(text, end - 2))


def _with_a_surname(whole: Passage, entities: Sequence[Entity]) -> Iterator[Passage]:
    """A model that saw only 德顺 or 德顺哥 has missed 常德顺, if that stands more than once."""
    found = {whole.reading.part(*entity.span).rstrip(FOND) for entity in entities}
    given = WordMatcher([name for name in found if _A_GIVEN_NAME.fullmatch(name)])
    longer = [whole[start - 1 : end] for start, end in given.spans(whole.text) if start]
    counts = Counter(name.text for name in longer)
    for name in (name for name in longer if counts[name.text] > 1 and NAME.fullmatch(name.text)):
        if name.text[0] not in NOT_IN_A_NAME:
            yield name


def _between_names(whole: Passage, entities: Sequence[Entity]) -> Iterator[Passage]:
    """In a list of people, even 江南 is one."""
    places = [whole.reading.index_span(*entity.span) for entity in entities]
    starts, ends = {start for start, _ in places}, {end for _, end in places}
    for name in whole.every(_IN_A_LIST):
        if name.start - 1 in ends and name.end + 1 in starts and NAME.fullmatch(name.text):
            yield name


def _outreaching(names: Sequence[Passage], entities: Sequence[Entity]) -> Iterator[Passage]:
    """Those that hold all of what a model found there, and more."""
    found_at = {at: entity for entity in reversed(entities) for at in range(*entity.span)}
    for name in names:
        start, end = name.span
        found = {found_at[at] for at in range(start, end) if at in found_at}
        is_longer = all(start <= e.start and e.end <= end and e.span != name.span for e in found)
        is_unsure = any((entity.score or 1) < _SURE for entity in found)
        is_certain = name.text[0] in "小老" or "·" in name.text
        if (
            found
            and is_longer
            and (is_certain or (is_unsure and start in {e.start for e in found}))
        ):
            yield name


def _with_aliases(
    reading: Reading,
    by_name: Mapping[str, list[Mention]],
    doubtful: Set[str],
    nicknames: Sequence[tuple[Passage, str]],
) -> dict[str, list[Mention]]:
    """Whoever was taken for someone else under another's alias is joined to him."""
    titled = {name for name, own in by_name.items() if any(m.parts or m.shared_part for m in own)}
    real = [name for name in by_name if name in titled or name not in doubtful]
    bearers = defaultdict[str, list[str]](list)
    for name in real:
        forms = {*forms_of(reading.passage(by_name[name][0].span))} - {name}
        # Nobody calls the judge 阿玲, and whoever is called so must not pass for her.
        is_official = any(part in OFFICIALS for mention in by_name[name] for part in mention.parts)
        for form in (form for form in forms if not is_official or form.endswith("律师")):
            bearers[form].append(name)
    for nickname, bearer in nicknames:
        if bearer != nickname.text or bearer not in bearers:
            parts = nickname.text.split("·")
            bearers |= {alias: [bearer] for alias in (nickname.text, *parts) if len(alias) > 1}
    joined = {name for name in by_name.keys() - titled if bearers.get(name, [name]) != [name]}
    joined -= {name for name in joined if any(_is_a_bystander(reading, m) for m in by_name[name])}
    joined -= {name for name in joined if joined.issuperset(bearers[name])}
    overrun = {name for name in by_name.keys() - titled - joined if _overruns(name, bearers)}
    real = [name for name in real if name not in overrun]
    people = defaultdict[str, list[Mention]](list)
    for name in (name for name in by_name if name not in overrun):
        for bearer in bearers[name] if name in joined else [name]:
            people[bearer] += by_name[name] if bearer not in joined else []
    named = (m for name in {*real} - joined for m in by_name[name])
    taken = {at for mention in named for at in range(*reading.index_span(*mention.span))}
    declared = {*real, *(nickname.text for nickname, _ in nicknames)}
    declared |= {alias for alias in bearers if any(alias in name for name in overrun)}
    # The dictionary has some names, which are then found only where a model saw them.
    aliases = {name: [name] for name in real if not is_common(name)}
    own_right = {*by_name, *(bearer for _, bearer in nicknames)} - joined - overrun
    for alias, own in bearers.items():
        meant = (each for name in own for each in (bearers[name] if name in joined else [name]))
        if names := [name for name in dict.fromkeys(meant) if name in own_right]:
            aliases[alias] = names
    for nickname, bearer in (pair for pair in nicknames if pair[0].text not in joined):
        if taken.isdisjoint(range(nickname.start, nickname.end)):
            taken.update(range(nickname.start, nickname.end))
            people[bearer].append(Mention(nickname.span, nickname.text))
    for name, mentions in mentions_by_alias(reading, aliases, declared, taken).items():
        people[name] += mentions
    return {
        name: [
            mention if mention.name == name else with_its_title(reading, mention)
            for mention in sorted(_longest(own), key=lambda each: (each.name != name, each.span))
        ]
        for name, own in people.items()
        if own
    }


def _overruns(name: str, bearers: Mapping[str, Sequence[str]]) -> bool:
    """岚清买 is 贺岚清's given name and a verb, and 贺总说了 is a way to address her and more."""
    rests = (
        (alias, name.removeprefix(alias))
        for alias, own in bearers.items()
        if name.startswith(alias) and alias != name and {*own} != {name}
    )
    return any(is_an_address(alias) or _is_no_name(rest) for alias, rest in rests)


def _is_no_name(rest: str) -> bool:
    is_a_verb = (word_class(rest) or "").startswith("v") and not {*rest} <= {*GIVEN_CHARACTERS}
    return is_a_verb or rest in _DONE_BY_SOMEONE


def _longest(mentions: Sequence[Mention]) -> list[Mention]:
    return without_overlaps(sorted(mentions, key=lambda each: each.span[0] - each.span[1]))


def _is_a_bystander(reading: Reading, mention: Mention) -> bool:
    """店员小芳 is someone else than the defendant 李芳."""
    return bool(_A_BYSTANDER.search(reading.before(mention.span[0])))


def _listed(judgment: Judgment) -> Iterator[tuple[Span, Part]]:
    """The names that the record holds already."""
    for party in judgment.parties:
        parts = parts_in(judgment.reading.part(*party.role.span)) if party.role else set()
        first = (part for part in (Part.DEFENDANT, *PROTECTED) if part in parts)
        yield party.name.span, next(first, Part.PARTY)
    officials = {Part.JUDGE: judgment.judges, Part.CLERK: judgment.clerks}
    for part, names in (officials | {Part.PROSECUTOR: judgment.prosecutors}).items():
        yield from ((name.span, part) for name in names)


def _is_something_else(mentions: Sequence[Mention], names: Set[str]) -> bool:
    """However sure a model is of 邵持, which is 邵青's surname and a verb."""
    name = mentions[0].name
    if any(mention.confirmed for mention in mentions):
        return False
    is_shortened = len(mentions) == 1 and any(
        n[0] == name[0] and len(n) > 2 for n in names - {name}
    )
    is_told = is_shortened and len(name) == 2 and name[1] in _DONE_BY_SOMEONE
    return is_told or bool(_NEVER_A_NAME.search(name))


def _is_quoted(reading: Reading, mention: Mention) -> bool:
    start, end = reading.index_span(*mention.span)
    return reading.text[start - 1 : start] == reading.text[end : end + 1] == '"'


def _is_plausible(
    reading: Reading, mentions: Sequence[Mention], found_at: Mapping[int, Entity]
) -> bool:
    """The model takes some rare words for names, but seldom in most of their mentions."""
    name = mentions[0].name
    finds = [found_at[m.span[0]] for m in mentions if m.span[0] in found_at]
    if any(entity.confirmed for entity in finds):
        return True
    if len(finds) < _LEAST_SHARE_FOUND * len(mentions):
        return False
    score = max(entity.score or 0 for entity in finds)
    if is_common(name):
        is_given = _A_GIVEN_NAME.fullmatch(name) and word_class(name) != "ns"
        if is_given or _A_PET_NAME.fullmatch(name):
            return score >= _LEAST_SCORE_IF_A_GIVEN_NAME
        is_shaped = NAME.fullmatch(name) or name[0] == name[1] or name[0] in "小老大胖瘦"
        is_shaped = is_shaped or any(_is_quoted(reading, mention) for mention in mentions)
        return score >= (_LEAST_SCORE_IF_A_WORD if is_shaped else _SURE)
    is_titled = any(follows_a_title(reading.passage(mention.span)) for mention in mentions)
    if (name[0] in NO_SURNAME and not is_titled) or name[-1] in NOT_IN_A_NAME:  # 于案, 念其.
        return score >= _LEAST_SCORE_IF_A_WORD
    if NAME.fullmatch(name):
        return score >= _LEAST_SCORE
    return bool(_UNUSUAL_NAME.fullmatch(name)) and score >= _LEAST_SCORE_IF_UNUSUAL


def _shows_a_minor(reading: Reading, mention: Mention, births: Set[int]) -> bool:
    end = mention.span[1]
    index = reading.index_span(end, end)[0]
    following = reading.text[index : index + 200]
    is_introduced = (mention.parts or mention.shared_part) and following.startswith(("，", "（"))
    was_born_late = not births.isdisjoint(range(index, index + _NEARBY))
    return Part.MINOR in mention.parts or bool(
        _UNDER_AGE.match(following)
        or (is_introduced and (was_born_late or _HAS_A_GUARDIAN.match(following)))
    )


def _births_of_minors(reading: Reading) -> set[int]:
    """Where in `reading.text` the birth dates stand of those under age at the offence."""
    dated = [(when, when.date) for when in dates_in(reading) if when.date]
    events = [(when, day) for when, day in dated if not when.is_birth]
    # Of a judgment's dates, only an offence's is given with the hour.
    timed = [day for when, day in events if _HOUR.match(reading.after(when.span[1]))]
    if not (offence := min(timed or [day for _, day in events[:1]], default=None)):
        return set()
    latest_adult = (offence.year - _ADULT_AGE, offence.month, offence.day)
    late = (when for when, day in dated if when.is_birth and day.timetuple()[:3] > latest_adult)
    return {reading.index_span(*when.span)[0] for when in late}
