"""Scores as plain text."""

from collections.abc import Iterable, Mapping, Sequence

from legal_ner_core.cli.shared import language, say
from legal_ner_core.domains import LABELS
from legal_ner_core.evaluation.analysis import Analysis
from legal_ner_core.evaluation.report import Gap, Report, Scores
from legal_ner_core.evaluation.scores import Counts
from legal_ner_core.formats.workbook import printed_width


def scores(report: Report) -> str:
    return f"{_view('strict', report.strict)}\n\n{_view('flat', report.flat)}"


def analysis(found: Analysis) -> str:
    kinds = say("cli_comma").join(
        say(f"scores_{kind}", count=n) for kind, n in found.errors.items()
    )
    confused = [
        say("scores_confused", count=number, wanted=_label(wanted), given=_label(given))
        for (wanted, given), number in found.confusion.most_common()
        if wanted and given and wanted != given
    ]
    sliced = (
        _table(say(f"scores_by_{name}"), {_slice(value): each for value, each in slices.items()})
        for name, slices in found.slices.items()
    )
    return "\n\n".join([*sliced, "\n".join([say("scores_errors", kinds=kinds), *confused])])


def verdict(view: str, gap: Gap, other: str) -> str:
    heading = say("scores_against", other=other, view=say(f"scores_{view}"), gap=gap.f1)
    if gap.interval is None:
        return say("scores_one_block", heading=heading)
    finding = "scores_significant" if gap.distinguishable else "scores_alike"
    return say(finding, heading=heading, low=gap.interval[0], high=gap.interval[1])


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(printed_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (
            cell + " " * (width - printed_width(cell))
            for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    )
    return "\n".join("  ".join(cells).rstrip() for cells in padded)


def _label(label: str) -> str:
    return LABELS[label].chinese if language() == "zh" and label in LABELS else label


def _slice(value: str) -> str:
    """A range of lengths is the same in both languages."""
    return say(f"scores_{value}") if value.isalpha() else value


def _view(view: str, of_view: Scores) -> str:
    table = _table(say(f"scores_{view}"), {_label(k): v for k, v in of_view.by_label.items()})
    macro = _line(say("scores_macro"), (f"{value:.2f}" for value in of_view.macro.values()))
    micro = _row(say("scores_micro"), of_view.micro)
    if of_view.interval:
        micro += say("scores_interval", low=of_view.interval[0], high=of_view.interval[1])
    return f"{table}\n{macro}\n{micro}"


def _table(title: str, rows: Mapping[str, Counts]) -> str:
    header = _line(
        title, [say("scores_precision"), say("scores_recall"), "F1", say("scores_support")]
    )
    return "\n".join([header, *(_row(name, counts) for name, counts in rows.items())])


def _row(name: str, c: Counts) -> str:
    return _line(name, [f"{c.precision:.2f}", f"{c.recall:.2f}", f"{c.f1:.2f}", str(c.support)])


def _line(name: str, cells: Iterable[str]) -> str:
    figures = (" " * (10 - printed_width(cell)) + cell for cell in cells)
    return name + " " * (16 - printed_width(name)) + "".join(figures)
