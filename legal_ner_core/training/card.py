"""A checkpoint's model card, written from its config and from measured scores."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from legal_ner_core.evaluation.report import Report, Scores
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.models.storage.config import CARD, Config, read_config
from legal_ner_core.models.titles import model_title

_NOTES = Path(__file__).with_name("notes")

_LIMITS_OF_TAGGERS = """\
- It is a flat tagger: of two nested entities it finds only the outer one.
- It reads each sentence alone, so it cannot use a role that an earlier sentence gave a person.
- It knows only text like its training data. Elsewhere{elsewhere} it still
  applies its own labels, often with a high probability.
- Its probabilities are the CRF's own and are not calibrated. A person must check the result."""
_LIMITS_OF_CASENER = """\
- It finds no entity of over {longest} characters.
- It knows only text like its training data. Elsewhere it still applies its own labels.
- Its probabilities are calibrated on dev, so on other text they may be too sure.
  A person must check the result."""
_OUTSIDE_THE_FACTS = ", as among a judgment's witnesses, judges and fines,"

_CARD = """\
---
language: zh
pipeline_tag: token-classification
library_name: legal-ner
---

{notes}

## Use

```python
from legal_ner_core import Recognizer

entities = Recognizer.load("path/to/this/folder").extract(text)
```

Labels: {labels}.

## Data

{training.data}

## Recipe

`{training.recipe}`, for {training.minutes:.0f} minutes by the clock on {training.hardware}.
{encoder}

Flat F1 on dev after each epoch, of which the best was kept: {by_epoch}.

{settings}

## Scores

Exact match in percent, of the saved weights, from one seed. `flat` counts only outermost spans
and `strict` nested ones too. Intervals are 95%, by bootstrap over blocks of related sentences.

{totals}

Flat F1 by type, with the number of gold entities:

{types}

## Limits

{limits}
"""


def write_card(folder: Path, reports: Mapping[str, Report]) -> None:
    """`reports` maps the name of a split to the checkpoint's scores on it."""
    config = read_config(folder)
    training = config.training
    assert training
    settings = _flatten({"model": config.settings, "training": training.schedule})
    settings.pop("model.encoder.name", None)
    card = _CARD.format(
        notes=_notes(config.architecture, training.baseline),
        labels=", ".join(f"`{label}`" for label in config.labels),
        training=training,
        encoder=_encoder(config),
        by_epoch=", ".join(f"{f1:.1f}" for f1 in training.dev_f1_by_epoch),
        settings=markdown_table(["setting", "value"], [[f"`{k}`", v] for k, v in settings.items()]),
        totals=_totals(reports),
        types=_types(config.labels, reports),
        limits=_limits(config),
    )
    (folder / CARD).write_text(card, "utf-8")


def f1_with_interval(scores: Scores) -> str:
    interval = " ({:.1f} to {:.1f})".format(*scores.interval) if scores.interval else ""
    return f"{scores.micro.f1:.1f}{interval}"


def _notes(architecture: str, baseline: str | None) -> str:
    if baseline:
        return (
            f"# {model_title(baseline)}\n\nA baseline, made from the parts of "
            f"{model_title(architecture)} by the settings below."
        )
    return (_NOTES / f"{architecture}.md").read_text("utf-8").strip()


def _encoder(config: Config) -> str:
    if not (encoder := config.settings.get("encoder")):
        return "It needs no pretrained encoder."
    name = Path(encoder["name"]).name if Path(encoder["name"]).is_absolute() else encoder["name"]
    if layers := encoder.get("layers"):
        return f"It reads the first {layers} layers of `{name}`, and needs that encoder to run."
    if encoder["rank"]:
        return f"It holds low-rank updates to `{name}`, and needs that encoder to run."
    return f"It holds the whole encoder, fine-tuned from `{name}`."


def _limits(config: Config) -> str:
    if "longest_entity" in config.settings:
        return _LIMITS_OF_CASENER.format(longest=config.settings["longest_entity"])
    return _LIMITS_OF_TAGGERS.format(elsewhere=_OUTSIDE_THE_FACTS * (config.domain == "theft"))


def _totals(reports: Mapping[str, Report]) -> str:
    rows = [
        [split, view, f"{s.micro.precision:.1f}", f"{s.micro.recall:.1f}", f1_with_interval(s)]
        for split, report in reports.items()
        for view, s in (("flat", report.flat), ("strict", report.strict))
    ]
    return markdown_table(["split", "spans", "precision", "recall", "F1"], rows)


def _types(labels: Sequence[str], reports: Mapping[str, Report]) -> str:
    def cell(report: Report, label: str) -> str:
        counts = report.flat.by_label.get(label)
        return f"{counts.f1:.1f} ({counts.support})" if counts else "none"

    rows = [[f"`{label}`", *(cell(r, label) for r in reports.values())] for label in labels]
    return markdown_table(["type", *reports], rows)


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in settings.items():
        if isinstance(value, Mapping):
            flat |= _flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = json.dumps(value)
    return flat
