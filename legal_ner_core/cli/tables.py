"""Scores as plain text."""

from collections.abc import Mapping, Sequence
from unicodedata import east_asian_width

from legal_ner_core.evaluation.analysis import Analysis
from legal_ner_core.evaluation.report import Gap, Report, Scores
from legal_ner_core.evaluation.scores import Counts


def scores(report: Report) -> str:
    return f"{_view('strict', report.strict)}\n\n{_view('flat', report.flat)}"


def analysis(found: Analysis) -> str:
    kinds = ", ".join(f"{n} {kind.replace('_', ' ')}" for kind, n in found.errors.items())
    confused = [
        f"  {number} {wanted} taken for {given}"
        for (wanted, given), number in found.confusion.most_common()
        if wanted and given and wanted != given
    ]
    sliced = (_table(f"by {name}", slices) for name, slices in found.slices.items())
    return "\n\n".join([*sliced, "\n".join([f"Errors: {kinds}.", *confused])])


def verdict(view: str, gap: Gap, other: str) -> str:
    heading = f"Against {other}, {view} F1 is {gap.f1:+.2f}"
    if gap.interval is None:
        return f"{heading}, but a single block cannot tell the two apart."
    finding = (
        "the difference is significant" if gap.distinguishable else "they cannot be told apart"
    )
    return f"{heading} (95%: {gap.interval[0]:+.1f} to {gap.interval[1]:+.1f}): {finding}."


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_printed_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (
            cell + " " * (width - _printed_width(cell))
            for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    )
    return "\n".join("  ".join(cells).rstrip() for cells in padded)


def _printed_width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def _view(view: str, of_view: Scores) -> str:
    interval = "   95%: {:.1f} to {:.1f}".format(*of_view.interval) if of_view.interval else ""
    macro = f"{'macro':16}" + "".join(f"{value:10.2f}" for value in of_view.macro.values())
    return f"{_table(view, of_view.by_label)}\n{macro}\n{_row('micro', of_view.micro)}{interval}"


def _table(title: str, rows: Mapping[str, Counts]) -> str:
    header = f"{title:16}{'precision':>10}{'recall':>10}{'F1':>10}{'support':>10}"
    return "\n".join([header, *(_row(name, counts) for name, counts in rows.items())])


def _row(name: str, c: Counts) -> str:
    return f"{name:16}{c.precision:10.2f}{c.recall:10.2f}{c.f1:10.2f}{c.support:10}"
