"""Time the theft models beside a plain BERT tagger, and print the table of docs/speed.md.

python benchmarks/speed.py [--device cuda] [--every N] [--write] [SYSTEM ...]

Each system runs in a fresh process, so that its start-up and its memory are its own.
The baselines are trained first, once, into the user's cache, and always run on the CPU.
With OMP_NUM_THREADS=1 on a CPU the clock is processor time, which leaves out waits for a core.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

import baselines

from legal_ner_core import Entity, Recognizer, paths
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.speeds import Speeds, speeds_file, speeds_of
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.inference import find_entities
from legal_ner_core.models.storage.config import read_config
from legal_ner_core.models.storage.sources import named_sources

TRACK = "cailie-test"
PEER, EXACT = "peer", " --exact"
PEER_BATCH = 16
PAPERS = ("sbener", "bocner", "ddate", "bert-bilstm-attention")
FIRST_SENTENCE = "被告人邵青窃得手机一部。"

Extract = Callable[[Sequence[str]], list[list[Entity]]]


class Run(NamedTuple):
    start_up: float  # Seconds to the first result, imports included.
    seconds: float
    flat_f1: float
    strict_f1: float
    peak_megabytes: float


def peer(device: str) -> Extract:
    """Its head is untrained, which costs the same time. It is timed up to its tags."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

    logging.set_verbosity_error()
    encoder = read_config(paths.CHECKPOINTS / "theft" / "bocner").settings["encoder"]
    name, revision = encoder["name"], encoder["revision"]
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForTokenClassification.from_pretrained(name, revision=revision, num_labels=21)
    model.to(device)

    @torch.inference_mode()
    def extract(texts: Sequence[str]) -> list[list[Entity]]:
        ordered = sorted(texts, key=len)
        for start in range(0, len(ordered), PEER_BATCH):
            batch = ordered[start : start + PEER_BATCH]
            inputs = tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            model(**inputs.to(device)).logits.argmax(2).tolist()
        return [[] for _ in texts]

    return extract


def load(system: str, device: str) -> Extract:
    if system == PEER:
        return peer(device)
    if system in baselines.MODULES:
        return partial(find_entities, baselines.load(system, "theft"))
    model = system.removesuffix(EXACT)
    return Recognizer.load(model, device=device, exact=model != system).extract_many


def measure(system: str, device: str, every: int) -> Run:
    gold = track_named(TRACK).gold.documents[::every]
    on_one_core = device == "cpu" and os.environ.get("OMP_NUM_THREADS") == "1"
    clock = time.process_time if on_one_core else time.perf_counter
    started = clock()
    extract = load(system, device)
    extract([FIRST_SENTENCE])
    ready = clock()
    found = extract([document.text for document in gold])
    seconds = clock() - ready
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    report = evaluate(gold, found)
    return Run(ready - started, seconds, report.flat.micro.f1, report.strict.micro.f1, megabytes)


def table(runs: Mapping[str, Run], every: int) -> str:
    track = track_named(TRACK)
    gold = track.gold.documents[::every]
    exact = {
        system: evaluate(gold, built_in.runs(track, system)[0][::every]).flat.micro.f1
        for system in built_in.systems(track)
    }
    rows = []
    for system, run in runs.items():
        reference = exact.get(system.removesuffix(EXACT))
        rows.append(
            [
                system if system == PEER else f"`{system}`",
                f"{run.seconds:.1f}",
                f"{runs[PEER].seconds / run.seconds:.1f}",
                "" if system == PEER else f"{run.strict_f1:.1f}",
                f"{run.flat_f1 - reference:+z.2f}" if reference else "",
                f"{run.start_up:.1f}",
                f"{run.peak_megabytes:,.0f}",
            ]
        )
    header = ["system", "seconds", "times the peer", "strict F1", "flat F1, less exact"]
    return markdown_table([*header, "start-up, s", "peak MB"], rows)


def main() -> None:
    models = list(named_sources("theft"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "systems", nargs="*", default=[*models, *baselines.MODULES, models[0] + EXACT]
    )
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--every", type=int, default=1, help="read only every Nth sentence")
    parser.add_argument("--write", action="store_true", help="record them for the leaderboard")
    options = parser.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for system in options.systems:
            if system in baselines.MODULES and not baselines.model_file(system, "theft").exists():
                fresh.submit(baselines.train, system, "theft").result()
        runs = {
            s: fresh.submit(measure, s, options.device, options.every).result()
            for s in [PEER, *options.systems]
        }
    print(table(runs, options.every))
    if set(PAPERS) <= set(runs):
        share = sum(runs[model].seconds for model in PAPERS) / runs[PEER].seconds
        print(f"\nThe papers' models together take {share:.2f} of the peer's time.")
    if options.write:
        timed = (system for system in options.systems if not system.endswith(EXACT))
        ratios = {system: round(runs[PEER].seconds / runs[system].seconds, 1) for system in timed}
        track = track_named(TRACK)
        Speeds(times_the_peer=speeds_of(track) | ratios).write(speeds_file(track))


if __name__ == "__main__":
    main()
