"""What `legal-ner offences` prints: a JSON record, and the same as text."""

from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.table import Table
from legal_ner_core.judgment.fields import Record
from legal_ner_core.judgment.values.amounts import Amount
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.text.reading import Reading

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


def offence_record(table: Table, start: int = 0) -> Record:
    """`start` is where the judgment begins in its file."""
    return {
        "rows": [_row(table.reading, row, start) for row in table.rows],
        "thefts": table.thefts,
        "total": plain(table.total.value),
        "approximate": table.total.approximate,
        "unvalued_thefts": len(table.unvalued),
        "stated_total": table.stated and plain(table.stated.value),
        "by_suspect": {name: plain(each.value) for name, each in table.by_suspect().items()},
        "doubts": list(dict.fromkeys(doubt.said() for doubt in table.doubts())),
    }


def as_text(record: Record) -> str:
    lines = [record["id"]]
    for number, row in enumerate(record["rows"], 1):
        date = (row["date_as_known"] or "no date") + " (inferred)" * row["date_inferred"]
        times = f", {row['times']} times" * (row["times"] > 1)
        lines.append(f"{number}. {date}, {'attempted' if row['attempted'] else 'completed'}{times}")
        for key in _KEYS.values():
            if cells := [each if isinstance(each, str) else each["text"] for each in row[key]]:
                lines.append(f"   {key + ':':<10}{'、'.join(cells)}")
    lines.append(f"Completed, in yuan: {record['total']}{' (approximate)' * record['approximate']}")
    if count := record["unvalued_thefts"]:
        lines.append(f"Thefts whose goods have no value in the text: {count}")
    lines += [
        f"{name}, alone or with others: {each}" for name, each in record["by_suspect"].items()
    ]
    lines.append(f"Stated total: {record['stated_total'] or 'none'}")
    return "\n".join([*lines, *(f"Check: {doubt}" for doubt in record["doubts"]), ""])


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
