"""Find the entities in documents."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from legal_ner_core.archive import tasks
from legal_ner_core.archive.batches import Batch, in_batches
from legal_ner_core.cli.inputs import Inputs, add_files
from legal_ner_core.cli.running import add_ray, loader, running
from legal_ner_core.cli.shared import add_device, add_exact, say
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import writers
from legal_ner_core.formats.outputs import check_ending
from legal_ner_core.judgment.kinds import KINDS
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.text.topics import better_domain

_AUTO = "auto"
_BINARY_FORMATS = ("xlsx", "parquet")
_ENDINGS = ("jsonl", "csv", *_BINARY_FORMATS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    add(
        "--domain",
        default="theft",
        help=say("help_domain"),
    )
    add("--model", help=say("help_model"))
    add(
        "--format",
        choices=writers.FORMATS,
        help=say("help_extract_format"),
    )
    add(
        "--output",
        type=Path,
        metavar="PATH",
        help=say("help_extract_output"),
    )
    add_ray(parser)
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    output: Path | None = options.output
    suffix = output.suffix.lower().removeprefix(".") if output else None
    form = options.format or (suffix if suffix in ("csv", *_BINARY_FORMATS) else "jsonl")
    if form in _BINARY_FORMATS and not output:
        raise LegalNerError.saying("cli_format_needs_file", form=form)
    check_ending(output, [form.replace("cail", "jsonl")] if options.format else _ENDINGS)
    inputs = Inputs(options.files, output, options.column)
    batches = in_batches(inputs)
    if first := next(batches, None):
        _extract(chain([first], batches), form, options)
    return inputs.exit_status


def _extract(batches: Iterable[Batch], form: str, options: argparse.Namespace) -> None:
    load = loader(options, options.model, named_sources)
    domains: Sequence[str]
    if options.domain == _AUTO:
        task, domains, rules = partial(tasks.entities, None), KINDS, _AUTO
        labels = [label for domain in KINDS for label in DOMAINS[domain]]
    else:
        task, domains, rules = partial(tasks.entities, options.domain), (options.domain,), ""
        labels = list(load(options.domain).labels)
        batches = _pointing_out_other_domains(batches, domain_of(labels))
    with running(batches, task, load, domains, rules, options) as (results, file):
        recognized = (tasks.with_entities(*each) for each in results)
        writers.write(recognized, form, list(dict.fromkeys(labels)), file)


def _pointing_out_other_domains(batches: Iterable[Batch], domain: str) -> Iterator[Batch]:
    """Once for each domain, and early, so that a long run can be stopped."""
    told = set()
    for batch in batches:
        for document in batch:
            if (other := better_domain(document.text, domain)) and other not in told:
                told.add(other)
                warning = say("cli_other_domain", id=document.id, other=other, domain=domain)
                tqdm.write(warning, sys.stderr)
        yield batch
