"""Find the entities in documents."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from legal_ner_core.archive import cluster
from legal_ner_core.archive.batches import Batch, find, in_batches, with_entities
from legal_ner_core.archive.job import Job
from legal_ner_core.archive.ledger import writing
from legal_ner_core.cli.inputs import Inputs, add_files
from legal_ner_core.cli.shared import add_device, add_exact
from legal_ner_core.domains import domain_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import writers
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.topics import better_domain

_BINARY_FORMATS = ("xlsx", "parquet")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    add("--domain", default="theft", help="theft (the default), ruling or food")
    add("--model", help="a name, a folder or a Hub repository (default: the domain's best)")
    add(
        "--format",
        choices=writers.FORMATS,
        help="default: csv, xlsx or parquet if --output ends so, else jsonl",
    )
    add(
        "--output",
        type=Path,
        metavar="PATH",
        help="a file, with which a stopped run resumes (default: standard output)",
    )
    add("--ray", metavar="ADDRESS", help="read on the CPUs of the Ray cluster at HOST:PORT")
    add_device(parser)
    add_exact(parser)


def run(options: argparse.Namespace) -> int:
    output: Path | None = options.output
    suffix = output.suffix.lower().removeprefix(".") if output else None
    form = options.format or (suffix if suffix in ("csv", *_BINARY_FORMATS) else "jsonl")
    if form in _BINARY_FORMATS and not output:
        raise LegalNerError(f"That format needs a file. Add --output result.{form}.")
    inputs = Inputs(options.files, output)
    batches = in_batches(inputs)
    if first := next(batches, None):
        _extract(chain([first], batches), form, options)
    return inputs.exit_status


def _extract(batches: Iterable[Batch], form: str, options: argparse.Namespace) -> None:
    recognizer = Recognizer.load(
        options.model, options.domain, device=options.device, exact=options.exact
    )
    job = Job.of(recognizer, options.domain, options.exact)
    batches = _pointing_out_other_domains(batches, domain_of(recognizer.labels))
    with ExitStack() as stack:
        if options.ray:
            stack.enter_context(cluster.connected(options.ray))
        file, ledger = stack.enter_context(writing(options.output, f"{job.checksum} {job.exact}"))
        if not ledger.is_empty():
            tqdm.write(f"Resuming {options.output}.", sys.stderr)
        if options.ray:
            batches = cluster.read_ahead(batches, job, ledger)
        recognized = (
            with_entities(batch, ledger.get(batch) or ledger.put(batch, find(recognizer, batch)))
            for batch in batches
        )
        writers.write(recognized, form, recognizer.labels, file)


def _pointing_out_other_domains(batches: Iterable[Batch], domain: str) -> Iterator[Batch]:
    """Once for each domain, and early, so that a long run can be stopped."""
    told = set()
    for batch in batches:
        for document in batch:
            if (other := better_domain(document.text, domain)) and other not in told:
                told.add(other)
                warning = f"Warning: {document.id} seems to need --domain {other}, not {domain}."
                tqdm.write(warning, sys.stderr)
        yield batch
