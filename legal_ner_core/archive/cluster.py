"""Have a Ray cluster read the batches ahead, into the ledger."""

import logging
import os
import pickle
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from legal_ner_core.archive.batches import Batch
from legal_ner_core.archive.job import Job
from legal_ner_core.archive.ledger import Ledger
from legal_ner_core.errors import LegalNerError

_BATCHES_PER_CORE = 16  # In one round, at whose end the cores wait for the slowest.


@contextmanager
def connected(address: str) -> Iterator[None]:
    _check_answers(address)
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray.data
    except ImportError as error:
        raise LegalNerError("--ray needs Ray. Install it: pip install 'ray[data]'.") from error
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError) as error:
        raise LegalNerError(f"The cluster at {address} cannot be joined. {error}") from error
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    try:
        yield
    finally:
        ray.shutdown()


def read_ahead(batches: Iterable[Batch], job: Job, ledger: Ledger) -> Iterator[Batch]:
    """The same batches, each once the ledger has it. Ray repeats the work of a worker that dies."""
    import ray.data

    batches = iter(batches)
    cores = max(1, int(ray.cluster_resources().get("CPU", 0)))
    while taken := list(islice(batches, cores * _BATCHES_PER_CORE)):
        rows = [
            {"index": index, "batch": pickle.dumps(batch)}
            for index, batch in enumerate(taken)
            if ledger.get(batch) is None
        ]
        if rows:
            work = ray.data.from_items(rows, override_num_blocks=len(rows))
            for row in work.map(_read, fn_args=[job]).iter_rows():
                if row["fault"]:
                    raise LegalNerError(f"A worker cannot run the model. {row['fault']}")
                ledger.put(taken[row["index"]], pickle.loads(row["found"]))
        yield from taken


def _check_answers(address: str) -> None:
    """Ray would wait for minutes, or take a word like "local" to mean starting a cluster."""
    host, _, port = address.rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
    except (OSError, ValueError, OverflowError) as error:
        raise LegalNerError(
            f"Nothing answers at {address}. Give --ray the HOST:PORT of a running cluster."
        ) from error


def _read(row: dict[str, Any], job: Job) -> dict[str, Any]:
    try:
        found, fault = job.run_on_a_worker(pickle.loads(row["batch"])), ""
    except LegalNerError as error:
        found, fault = [], str(error)
    return {"index": row["index"], "found": pickle.dumps(found), "fault": fault}
