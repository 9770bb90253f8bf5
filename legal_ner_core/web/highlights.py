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
    left_at: tuple[str, int] | None = None,
) -> str:
    """The page scrolls to `left_at`: a model, and the start of one of its entities."""
    by_sentence = defaultdict(list)
    for finding in shown:
        by_sentence[finding.sentence].append(finding)
    numbers = range(1, len(comparison.sentences) + 1) if every_sentence else list(by_sentence)
    rows: list[str] = []
    first_to_fail: dict[str, str] = {}
    for number in numbers:
        findings = by_sentence[number]
        disputed = any(finding.disputed for finding in findings)
        cells = [f'<th scope="row">{number}{"<b>≠</b>" if disputed else ""}</th>']
        for model, outcome in comparison.outcomes.items():
            if isinstance(outcome, Result):
                cells.append(_sentence(comparison, number, findings, model, left_at))
            elif outcome is None:
                cells.append("<td></td>")
            elif not rows:
                cause = error_text(outcome)
                first = first_to_fail.setdefault(cause, model)
                same = say("same_failure", model=model_title(first))
                message = escape(cause if first == model else same)
                about = f'rowspan="{len(numbers)}" data-title="{escape(model_title(model))}"'
                cells.append(f'<td class="missing" {about}>{message}</td>')
        rows.append(f"<tr>{''.join(cells)}</tr>")
    heads = "".join(_head(comparison, model) for model in comparison.outcomes)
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
    summary = say("unavailable") if comparison.outcomes[model] else "…"
    if result := comparison.results.get(model):
        summary = say("column_summary", count=len(result.entities), seconds=result.seconds)
    return f'<th scope="col">{escape(model_title(model))}<small>{summary}</small></th>'


def _sentence(
    comparison: Comparison,
    number: int,
    findings: Sequence[Finding],
    model: str,
    left_at: tuple[str, int] | None,
) -> str:
    links = {
        each.entity: _link(each, model) + " data-left-at" * (left_at == (model, each.entity.start))
        for each in findings
        if model in each.scores
    }
    sentence = marked(comparison.text, comparison.sentences[number - 1], links, links)
    about = f'data-model="{escape(model)}" data-title="{escape(model_title(model))}"'
    if number in comparison.results[model].left_out:
        about += ' class="left-out"'
        sentence = f'<span data-note="{say("left_out")}">{sentence}</span>'
    return f'<td lang="zh" {about}>{sentence}</td>'


def _link(finding: Finding, model: str) -> str:
    entity = finding.entity
    return (
        f'class="{"disputed" if finding.disputed else ""}" tabindex="0" role="link" '
        f'data-start="{entity.start}" '
        f'title="{escape(label_title(entity.label))} {finding.scores[model]:.1%}"'
    )
