"""The side-by-side grid as HTML. Every piece of text in it is escaped here."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape

from legal_ner_core.models.titles import model_title
from legal_ner_core.web.comparison import Comparison, Finding, Result
from legal_ner_core.web.marks import marked
from legal_ner_core.web.palette import label_colour
from legal_ner_core.web.wording import error_text, label_title, say


def grid(
    comparison: Comparison,
    shown: Sequence[Finding],
    every_sentence: bool,
    waiting: Sequence[str] = (),
) -> str:
    """Models that are `waiting` get empty columns, so that the others keep their width."""
    by_sentence = defaultdict(list)
    for finding in shown:
        by_sentence[finding.sentence].append(finding)
    numbers = range(1, len(comparison.sentences) + 1) if every_sentence else list(by_sentence)
    rows: list[str] = []
    for number in numbers:
        findings = by_sentence[number]
        disputed = any(finding.disputed for finding in findings)
        cells = [f'<th scope="row">{number}{"<b>≠</b>" if disputed else ""}</th>']
        for model, outcome in comparison.outcomes.items():
            if isinstance(outcome, Result):
                cells.append(_sentence(comparison, number, findings, model))
            elif not rows:
                message = escape(error_text(outcome))
                cells.append(f'<td class="missing" rowspan="{len(numbers)}">{message}</td>')
        rows.append(f"<tr>{''.join(cells)}{'<td></td>' * len(waiting)}</tr>")
    heads = "".join(_head(comparison, model) for model in (*comparison.outcomes, *waiting))
    table = f"<table><thead><tr><th></th>{heads}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return _legend(shown) + table


def _legend(shown: Sequence[Finding]) -> str:
    items = [
        f'<span class="key" style="--colour:{label_colour(label)}">'
        f"{escape(label_title(label))}</span>"
        for label in dict.fromkeys(finding.entity.label for finding in shown)
    ]
    if any(finding.disputed for finding in shown):
        items.append(f'<span class="key disputed">≠ {say("disagreement")}</span>')
    return f'<div class="legend">{"".join(items)}</div>'


def _head(comparison: Comparison, model: str) -> str:
    summary = say("unavailable") if model in comparison.outcomes else "…"
    if result := comparison.results.get(model):
        summary = say("column_summary", count=len(result.entities), seconds=result.seconds)
    return f'<th scope="col">{escape(model_title(model))}<small>{summary}</small></th>'


def _sentence(comparison: Comparison, number: int, findings: Sequence[Finding], model: str) -> str:
    links = {each.entity: _link(each, model) for each in findings if model in each.scores}
    sentence = marked(comparison.text, comparison.sentences[number - 1], links, links)
    return f'<td lang="zh" data-model="{escape(model)}">{sentence}</td>'


def _link(finding: Finding, model: str) -> str:
    entity = finding.entity
    return (
        f'class="{"disputed" if finding.disputed else ""}" tabindex="0" role="link" '
        f'data-start="{entity.start}" '
        f'title="{escape(label_title(entity.label))} {finding.scores[model]:.1%}"'
    )
