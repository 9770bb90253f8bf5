"""A judgment's tables of offences: one for each of its crimes that has one."""

from collections.abc import Iterator, Sequence

from legal_ner_core.charges.edits import Drawn, Entry, Ruling, correct, redrawn
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.family import Table
from legal_ner_core.charges.registry import FAMILIES, FAMILY_OF
from legal_ner_core.charges.rows import Episode
from legal_ner_core.judgment.kinds import GENERAL, charges_tried, domain_for, outline_of
from legal_ner_core.judgment.model import TOLD, Doubt, Judgment
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

_CONVICTED = Pattern(
    "因犯?[^，。]{2,12}罪[^。]{0,40}被[^。]{0,30}判处", finds=["因犯贩卖毒品罪被判处"]
)


def tables_of(
    judgment: Judgment,
    deleted: Sequence[Span] = (),
    drawn: Sequence[Drawn] = (),
    rulings: Sequence[Ruling] = (),
    entries: Sequence[Entry] = (),
) -> list[Table]:
    """Empty for a crime that has no table. The other arguments are a person's corrections."""
    facts = Facts(judgment, deleted)
    crimes, episodes = list[str](), list[Episode]()
    for family, charged in _families(judgment):
        if not family.needs_its_model or judgment.domain.startswith(family.domain):
            crimes += charged
            episodes += family.episodes(facts, charged)
    episodes = redrawn(episodes, drawn)
    gone = [Episode(each.parts) for each in drawn if not each.crime]
    crimes += [episode.crime for episode in episodes]
    if not crimes and judgment.domain in FAMILY_OF and not charges_tried(judgment):
        crimes = [judgment.domain]  # It was read as this crime, so say that none was found.
    tables = [
        FAMILY_OF[crime](facts, crime, episodes + gone) for crime in FAMILY_OF if crime in crimes
    ]
    for table in tables:
        table.remarks += (d for d in judgment.doubts if d.reason == "several_judgments")
        table.fill([episode for episode in episodes if episode.crime == table.crime])
    for span in correct(tables, rulings, entries) if tables else ():
        tables[0].remarks.append(Doubt.of("outside_the_rows", span))
    return tables


def domain_with_tables(text: str) -> str:
    """The label set that suits a document, or that which its table needs."""
    if (domain := domain_for(text)) not in (GENERAL, "drugs"):
        return domain
    families = sorted(_families(outline_of(text)), key=lambda each: not each[0].needs_its_model)
    return next((family.domain for family, _ in families if family.domain != GENERAL), domain)


def _families(judgment: Judgment) -> Iterator[tuple[type[Table], list[str]]]:
    """Each with its crimes that are charged. A text that names no charge goes by its wording."""
    if (named := charges_tried(judgment)) is None:
        return
    is_open = not named or "××罪" in judgment.reading.text  # A charge may be struck out.
    sentences = (s for p in judgment.passages(*TOLD, "parties") for s in p.sentences())
    told = "。".join(s.text for s in sentences if not _CONVICTED.search(s.text)) if is_open else ""
    for family in FAMILIES:
        charged = [c for c, name in family.charges.items() if any(map(name.search, named))]
        is_read_so = family.domain != GENERAL and judgment.domain.startswith(family.domain)
        if charged or (is_open and (is_read_so or family.sign.search(told))):
            yield family, charged
