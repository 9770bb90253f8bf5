"""Run a task over an archive: it resumes after a stop, and a Ray cluster may do the reading."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import BinaryIO

from tqdm import tqdm

from legal_ner_core.archive import cluster
from legal_ner_core.archive.batches import Batch, Results
from legal_ner_core.archive.job import Job, Model, Task
from legal_ner_core.archive.ledger import writing
from legal_ner_core.cli.shared import complain, language, say
from legal_ner_core.models.storage.sources import (
    domains_listing,
    models_for_judgments,
    nearest_domain,
)
from legal_ner_core.models.titles import model_title
from legal_ner_core.reader import Loader, check_reads_judgments
from legal_ner_core.recognizer import Recognizer, first_available


def add_ray(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ray", metavar="ADDRESS", help=say("help_ray"))


def loader(
    options: argparse.Namespace,
    model: str | None = None,
    candidates: Callable[[str], Iterable[str]] = models_for_judgments,
) -> Loader:
    """Each domain's model is loaded when it is first needed: `model`, or the first to be had."""
    notify_once = cache(partial(tqdm.write, file=sys.stderr))

    @cache
    def load(domain: str) -> Recognizer:
        named = partial(Recognizer.load, domain=domain, device=options.device, exact=options.exact)
        recognizer, lacking = first_available([model] if model else [*candidates(domain)], named)
        if lacking and not recognizer.needs_encoder:
            notice = say("without_encoder", model=model_title(recognizer.name))
            notify_once(f"{notice}\n{lacking.chinese if language() == 'zh' else lacking}")
        return recognizer

    return load


def add_judgment_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help=say("help_judgment_model"))


def judgment_loader(options: argparse.Namespace) -> Loader:
    """`--model` reads the documents of its own domain, and the usual models read the rest."""
    usual, chosen = loader(options), loader(options, options.model)
    if options.model is None:
        return usual
    served = {}
    for listing in domains_listing(options.model) or ["theft"]:  # Any domain finds a folder.
        recognizer = chosen(listing)
        domain = nearest_domain(set(recognizer.labels), "casener-shared")
        check_reads_judgments(recognizer, domain)
        served[domain] = recognizer
    return lambda domain: served.get(domain) or usual(domain)


@contextmanager
def running(
    batches: Iterable[Batch],
    task: Task,
    load: Loader,
    domains: Sequence[str],
    rules: str,
    options: argparse.Namespace,
) -> Iterator[tuple[Iterator[tuple[Batch, Results]], BinaryIO]]:
    """Gives each batch with its results, and the file to write them to."""
    # Only a restart or a worker must be told in advance which models there are.
    named = domains if options.output or options.ray else ()
    job = Job(task, tuple(Model.of(load(each), each) for each in named), options.exact, rules)
    with ExitStack() as stack:
        if options.ray:
            stack.enter_context(cluster.connected(options.ray))
        file, ledger = stack.enter_context(writing(options.output, job.key, complain))
        if not ledger.is_empty():
            tqdm.write(say("cli_resuming", output=options.output), sys.stderr)
        if options.ray:
            batches = cluster.read_ahead(batches, job, ledger)
        yield ((b, ledger.get(b) or ledger.put(b, task(load, b))) for b in batches), file
