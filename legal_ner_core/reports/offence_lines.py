"""What `legal-ner offences` prints: a JSON record, and the same as text."""

from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.table import Table
from legal_ner_core.judgment.fields import Record
from legal_ner_core.judgment.values.amounts import Amount
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.reports.sheet import title
from legal_ner_core.text.reading import Reading
from legal_ner_core.wording import Language, phrase

_KEYS = {
    "place": "places",
    "suspect": "suspects",
    "victim": "victims",
    "stolen_item": "items",
    "tool": "tools",
    "item_value": "values",
    "stolen_money": "cash",
    "proceeds": "proceeds",
}


def offence_record(table: Table, start: int = 0, language: Language = "en") -> Record:
    """`start` is where the judgment begins in its file."""
    return {
        "rows": [_row(table.reading, row, start) for row in table.rows],
        "thefts": table.thefts,
        "total": plain(table.total.value),
        "approximate": table.total.approximate,
        "unvalued_thefts": len(table.unvalued),
        "stated_total": table.stated and plain(table.stated.value),
        "by_suspect": {name: plain(each.value) for name, each in table.by_suspect().items()},
        "doubts": list(dict.fromkeys(doubt.said(language) for doubt in table.doubts())),
    }


def as_text(record: Record, language: Language) -> str:
    def say(key: str, /, **values: object) -> str:
        return phrase(f"offence_line_{key}", language, **values)

    lines = [record["id"]]
    for number, row in enumerate(record["rows"], 1):
        date = (row["date_as_known"] or say("no_date")) + say("inferred") * row["date_inferred"]
        outcome = title("attempted" if row["attempted"] else "completed", language).lower()
        times = say("times", count=row["times"]) * (row["times"] > 1)
        lines.append(say("heading", number=number, date=date, outcome=outcome + times))
        for label, key in _KEYS.items():
            if cells := [each if isinstance(each, str) else each["text"] for each in row[key]]:
                name = f"{title(label, language)}：" if language == "zh" else f"{key + ':':<10}"
                lines.append(f"   {name}{'、'.join(cells)}")
    lines.append(say("total", total=record["total"] + say("approximate") * record["approximate"]))
    if count := record["unvalued_thefts"]:
        lines.append(say("unvalued", count=count))
    lines += [say("total_of", name=name, total=each) for name, each in record["by_suspect"].items()]
    lines.append(say("stated", total=record["stated_total"] or say("none")))
    return "\n".join([*lines, *(say("doubt", doubt=doubt) for doubt in record["doubts"]), ""])


def _row(reading: Reading, row: Offence, start: int) -> Record:
    when = row.when
    return {
        "start": start + row.span[0],
        "end": start + row.span[1],
        "date": when.date.isoformat() if when and when.date else None,
        "date_as_known": str(when or "") or None,
        "date_inferred": bool(when and when.inferred),
        "attempted": row.outcome == "attempted",
        "times": row.times,
        **{_KEYS[k]: [reading.words(w.span) for w in words] for k, words in row.words.items()},
        **{_KEYS[k]: [_amount(reading, a) for a in amounts] for k, amounts in row.sums.items()},
        "total": plain(row.worth.value),
    }


def _amount(reading: Reading, amount: Amount) -> Record:
    return {
        "text": reading.words(amount.span),
        "value": plain(amount.value),
        "approximate": amount.approximate,
        "currency": amount.currency or "人民币",
    }
