"""What `legal-ner offences` prints: a JSON record, or the tables as text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from legal_ner_core.charges.family import Column, Table
from legal_ner_core.charges.money import APART, TAKEN
from legal_ner_core.charges.registry import FAMILIES
from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.takings import Takings
from legal_ner_core.judgment.fields import Record
from legal_ner_core.judgment.values.amounts import Amount, Sum, in_yuan
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.reports.offences import shown, totals_listed
from legal_ner_core.reports.sheet import title
from legal_ner_core.reports.sources import cautions_of
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Reading
from legal_ner_core.wording import Language, phrase


def offence_record(tables: Sequence[Table], start: int = 0, language: Language = "en") -> Record:
    """All the tables as one, then each. `start` is where the judgment begins in its file."""
    money = [table for table in tables if isinstance(table, Takings)]
    each = [_table(table, language) for table in tables]
    doubts = [doubt for table in each for doubt in table["doubts"]]
    doubts += [phrase("crimes_added_up", language)] * (sum(bool(t.total.value) for t in money) > 1)
    return {
        "rows": [_row(table, row, start) for table in tables for row in table.rows],
        "thefts": sum(table.count for table in tables),
        **_money(money),
        "doubts": list(dict.fromkeys(doubts)) if tables else [phrase("has_no_table", language)],
        "tables": each,
    }


def as_text(case: Case, language: Language) -> str:
    lines = [case.name, *[phrase("has_no_table", language)] * (not case.tables)]
    doubts = cautions_of(case, language)
    for table in case.tables:
        lines.append(f"{title(table.crime, language)}{'：' if language == 'zh' else ':'}")
        for number, row in enumerate(table.rows, 1):
            lines += _row_lines(table, number, row, language)
        lines += totals_listed(table, language)
        doubts += (doubt.said(language) for doubt in table.doubts())
    checks = (_say("doubt", language, doubt=doubt) for doubt in dict.fromkeys(doubts))
    return "\n".join([*lines, *checks, ""])


def _row_lines(table: Table, number: int, row: Offence, language: Language) -> Iterator[str]:
    date = str(row.when or "") or _say("no_date", language)
    date += _say("inferred", language) * bool(row.when and row.when.inferred)
    times = _say("times", language, count=row.times) * (row.times > 1)
    outcome = title(row.outcome, language).lower() + times
    yield _say("heading", language, number=number, date=date, outcome=outcome)
    for column in table.columns:
        cells = [shown(column, words, language) for words in row.words.get(column.name, ())]
        for amount in row.sums.get(column.name, ()):
            count = f" × {plain(amount.count)}" if amount.count else ""
            cells.append(table.reading.words(amount.span) + count)
        name = (
            f"{title(column.name, language)}：" if language == "zh" else f"{column.key + ': ':<10}"
        )
        yield from [f"   {name}{'、'.join(cells)}"] if cells else []


def _say(key: str, language: Language, /, **values: object) -> str:
    return phrase(f"offence_line_{key}", language, **values)


def _table(table: Table, language: Language) -> Record:
    return {
        "crime": table.crime,
        "count": table.count,
        **(_money([table]) if isinstance(table, Takings) else table.figures()),
        "doubts": list(dict.fromkeys(doubt.said(language) for doubt in table.doubts())),
    }


def _money(tables: Sequence[Takings]) -> Record:
    total, shares = sum((table.total for table in tables), Sum()), defaultdict[str, Sum](Sum)
    for name, share in (each for table in tables for each in table.by_suspect().items()):
        shares[name] += share
    stated = tables[0].stated if len(tables) == 1 else None
    return {
        "total": plain(total.value),
        "valued": any(table.is_valued for table in tables),
        "approximate": total.approximate,
        "unvalued_thefts": sum(len(table.unvalued) for table in tables),
        "stated_total": stated and plain(stated.value),
        "by_suspect": {name: plain(share.value) for name, share in shares.items()},
        **{c: plain(in_yuan(a for t in tables for a in t.set_apart(c)).value) for c in APART},
    }


def _row(table: Table, row: Offence, start: int) -> Record:
    """Every row has the keys of a theft's, on which programs rely."""
    when = row.when
    return {
        "crime": table.crime,
        "start": start + row.span[0],
        "end": start + row.span[1],
        "date": when.date.isoformat() if when and when.date else None,
        "date_as_known": str(when or "") or None,
        "date_inferred": bool(when and when.inferred),
        "attempted": row.outcome == "attempted",
        "excluded": row.outcome == "excluded",
        "times": row.times,
        **{column.key: [] for column in FAMILIES[0].columns},
        **{column.key: _cell(table.reading, row, column) for column in table.columns},
        "total": plain(in_yuan(row.counted(*(c for c in TAKEN if c in row.sums))).value),
    }


def _cell(reading: Reading, row: Offence, column: Column) -> list[str] | list[Record]:
    if column.holds == "words":
        return [words.text for words in row.words[column.name]]
    return [_amount(reading, amount, column) for amount in row.sums[column.name]]


def _amount(reading: Reading, amount: Amount, column: Column) -> Record:
    return {
        "text": reading.words(amount.span),
        "value": plain(amount.value),
        "approximate": amount.approximate,
        **({"currency": amount.currency or "人民币"} if column.holds == "yuan" else {}),
    }
