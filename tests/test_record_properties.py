"""What holds for any text, however it was wrapped, spliced or cut."""

import re
from random import Random

import pytest

from legal_ner_core import Entity
from legal_ner_core.judgment.fields import record_of
from legal_ner_core.reports.offence_lines import offence_record
from legal_ner_core.reports.record_lines import doubt_sheet, lines_of
from legal_ner_core.review.case import Case
from tests.judgments import EVERY, THEFT
from tests.wrapping import STYLES, wrapped

MARKED = {
    "suspect": ["邵青", "温禾"],
    "victim": ["贺岚", "詹若水"],
    "stolen_item": ["手机一部", "电动车一辆"],
    "item_value": ["1850元", "3200元", "900元"],
    "stolen_money": ["现金300元"],
    "person": ["贺明远"],
}


def case_of(text):
    """With the entities that a model finds, wherever the lines break."""
    entities = (
        Entity(*match.span(), label, match[0], 0.99)
        for label, marked in MARKED.items()
        for words in marked
        for match in re.finditer(r"\s*".join(words), text)
    )
    return Case("", text, "theft", tuple(sorted(entities, key=lambda entity: entity.start)))


def results(text):
    case = case_of(text)
    table = offence_record(case.tables)
    rows = [row | {"start": 0, "end": 0} for row in table["rows"]]
    return (
        record_of(case.judgment),
        table | {"rows": rows},
        "".join(case.draft.split()),
    )


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize("text", EVERY.values(), ids=EVERY)
def test_wrapped_text_gives_the_record_the_table_and_the_draft_of_the_clean_text(text, style):
    text = text.replace("汉族，", "汉族，电话13900000000，", 1)
    clean = results(text)
    assert "13900000000" not in clean[2]
    assert [w for w in range(20, 61) if results(wrapped(text, w, **style)) != clean] == []


def test_nothing_crashes_on_splices_and_every_value_leads_to_its_words():
    random, texts, checked = Random(1), list(EVERY.values()), 0
    for _ in range(300):
        pieces = []
        for text in random.choices(texts, k=random.randint(1, 4)):
            start = random.choice([0, random.randrange(len(text))])
            pieces.append(text[start : start + random.choice([3, 30, 300, 3000])])
        case = case_of("".join(pieces))
        judgment = case.judgment
        assert "".join(case.text[slice(*s.span)] for s in judgment.sections) in (case.text, "")
        for line in lines_of(judgment):
            for value in line.values:
                words = "".join(case.text[slice(*value.span)].split())
                is_verbatim = line.field.kind == "words" and not line.field.choices
                assert (
                    words == value.value
                    if is_verbatim and "articles" not in line.field.name
                    else words
                )
                checked += 1
        assert all(item.text for row in doubt_sheet([case], "en").rows for item in row[2].items)
        assert len(case.draft) <= len(case.text) + len(case.changes)
    assert checked > 3000


def test_a_cut_anywhere_in_the_verdict_gives_no_wrong_term():
    start, end = THEFT.index("一、被告人"), THEFT.index("如不服")
    for cut in range(start, end):
        terms = [d["months"] for d in record_of(case_of(THEFT[:cut]).judgment)["defendants"]]
        assert terms in ([None, None], ["8", None], ["8", "3"])
