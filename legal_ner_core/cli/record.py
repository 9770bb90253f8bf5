"""Give the record of each document: its court, parties, sentences and doubts."""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from legal_ner_core.archive import tasks
from legal_ner_core.archive.batches import in_batches
from legal_ner_core.cli.inputs import Inputs, add_files
from legal_ner_core.cli.running import add_judgment_model, add_ray, judgment_loader, running
from legal_ner_core.cli.shared import add_device, add_exact, language, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.filed import Filed, filed
from legal_ner_core.judgment.kinds import KINDS
from legal_ner_core.reader import results_for
from legal_ner_core.reports import record_files
from legal_ner_core.reports.sources import sourced

_FORMATS = {"xlsx": "xlsx", "csv": "csv", "parquet": "parquet", "jsonl": "json", "json": "json"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--json", action="store_true", help=say("help_record_json"))
    parser.add_argument("--output", type=Path, metavar="PATH", help=say("help_record_output"))
    add_ray(parser)
    add_judgment_model(parser)
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    form = _form(options.output, options.json)
    inputs = Inputs(options.files, options.output, options.column)
    batches = in_batches(_judgments(inputs))
    if first := next(batches, None):
        spoken = "en" if form == "json" else language()
        task, rules = partial(tasks.records, spoken), f"record {version('legal-ner')} {spoken}"
        every = chain([first], batches)
        with running(every, task, judgment_loader(options), KINDS, rules, options) as (
            results,
            file,
        ):
            records = (
                [sourced(record, filed(d), spoken) for d, record in zip(*each, strict=True)]
                for each in results
            )
            record_files.write(records, form, spoken, file)
    return inputs.exit_status


def _form(output: Path | None, as_json: bool) -> str:
    if not output:
        return "json" if as_json else "text"
    form = _FORMATS.get(output.suffix.lower().removeprefix("."))
    if not form or (as_json and form != "json"):
        raise LegalNerError.saying("record_other_format", name=output)
    return form


def _judgments(documents: Iterable[Filed]) -> Iterator[Filed]:
    for document in documents:
        yield from (document.part(*part) for part in results_for(document))
