"""One training run, from a recipe and its material to a checkpoint with a card."""

import hashlib
import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from legal_ner_core.document import UNKNOWN_LABEL
from legal_ner_core.errors import LegalNerError
from legal_ner_core.evaluation.report import Report, evaluate
from legal_ner_core.models.devices import training_precision
from legal_ner_core.models.inference import find_entities
from legal_ner_core.models.registry import architecture_named
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.models.storage.checkpoint import load_checkpoint, save_checkpoint
from legal_ner_core.models.storage.config import CONFIG, TrainingRecord, read_config
from legal_ner_core.training.building import build_tagger
from legal_ner_core.training.calibration import calibrate
from legal_ner_core.training.card import write_card
from legal_ner_core.training.epochs import Epochs
from legal_ner_core.training.examples import Example, examples
from legal_ner_core.training.loop import Trainer
from legal_ner_core.training.material import Material
from legal_ner_core.training.progress import report
from legal_ner_core.training.recipe import Recipe, Schedule

_STATE_VERSION = 1
_MOST_EPOCHS_FOR_STEPS = 50


def train(recipe: Recipe, material: Material, output: Path, device: torch.device) -> Report:
    """Train into `output`, or resume there. Returns the saved checkpoint's scores on dev."""
    fingerprint = _fingerprint(recipe, material)
    state_file = _state_file(fingerprint, output)
    precision = training_precision(device)
    labelled = list(examples(material.train, architecture_named(recipe.architecture).finds_nested))
    tagger = build_tagger(recipe, material, labelled, device, precision)
    if isinstance(tagger, SpanTagger):
        _warn_of_long_entities(labelled, tagger.spans.longest)
    if state_file.exists():
        report("train_resuming", folder=output)
    epochs = partial(Epochs, labelled, domain=material.domain, words=material.words)
    schedule = _with_enough_steps(recipe.training, len(epochs(recipe.training).batches(0)))
    trainer = Trainer(tagger, schedule, precision, state_file)
    progress = trainer.fit(epochs(schedule), material.dev)
    if isinstance(tagger, SpanTagger):
        with trainer.autocast:
            calibrate(tagger.eval(), material.dev)
    cores = "1 CPU core" if (count := torch.get_num_threads()) == 1 else f"{count} CPU cores"
    processor = "a GPU" if device.type == "cuda" else cores
    record = TrainingRecord(
        recipe=recipe.name,
        baseline=recipe.baseline,
        schedule=recipe.training.model_dump(exclude_none=True),
        data=describe(material, bool(tagger.settings.tables)),
        hardware=f"{processor}, in {str(precision).removeprefix('torch.')}",
        minutes=round(progress.seconds / 60, 1),
        dev_f1_by_epoch=[round(f1, 2) for f1 in progress.dev_f1],
        fingerprint=fingerprint,
    )
    save_checkpoint(tagger, output, material.domain, record)
    scores = dev_scores(output, material, device)
    write_card(output, {"dev": scores})
    state_file.unlink()
    _compare_with_start(material, scores, device)
    return scores


def dev_scores(folder: Path, material: Material, device: torch.device) -> Report:
    saved = load_checkpoint(folder, device)
    return evaluate(material.dev, find_entities(saved, [d.text for d in material.dev]))


def is_finished(recipe: Recipe, material: Material, output: Path) -> bool:
    """Whether `output` holds the outcome of this very run."""
    record = read_config(output).training if (output / CONFIG).exists() else None
    is_this_run = record is not None and record.fingerprint == _fingerprint(recipe, material)
    return is_this_run and not any(output.glob("unfinished-*.pt"))


def describe(material: Material, has_vectors: bool) -> str:
    description = (
        f"{material.description}. It trained on {len(material.train):,} labelled texts, "
        f"and {len(material.dev):,} others chose the epoch."
    )
    if has_vectors and (count := sum(map(len, material.corpus))):
        description += f" Its skip-gram vectors also saw {count:,} unlabelled sentences."
    if start := material.start:
        description += f"\n\nIt went on from the {start.config.domain} model `{start.name}`."
        if record := start.config.training:
            description += f" That model's data was this. {record.data}"
    return description


def _warn_of_long_entities(labelled: Sequence[Example], longest: int) -> None:
    lengths = [e.end - e.start for x in labelled for e in x.entities if e.label != UNKNOWN_LABEL]
    if too_long := sum(length > longest for length in lengths):
        report(
            "train_long_entities",
            longest=longest,
            count=too_long,
            of=len(lengths),
            needed=max(lengths),
        )


def _with_enough_steps(schedule: Schedule, steps_an_epoch: int) -> Schedule:
    needed = min(math.ceil((schedule.fewest_steps or 0) / steps_an_epoch), _MOST_EPOCHS_FOR_STEPS)
    return schedule.model_copy(update={"epochs": max(schedule.epochs, needed)})


def _compare_with_start(material: Material, after: Report, device: torch.device) -> None:
    if material.start and material.labels == material.start.config.labels:
        before = dev_scores(material.start.folder, material, device).flat.micro.f1
        report("start_compared", name=material.start.name, before=before, after=after.flat.micro.f1)
        if after.flat.micro.f1 < before:
            report("start_was_better")


def _fingerprint(recipe: Recipe, material: Material) -> str:
    run = repr((recipe.model_dump(exclude_defaults=True, exclude={"name"}), material.fingerprint()))
    return hashlib.sha256(run.encode()).hexdigest()[:12]


def _state_file(fingerprint: str, output: Path) -> Path:
    """Named after the recipe and the data, so that only the same run resumes from it."""
    state_file = output / f"unfinished-v{_STATE_VERSION}-{fingerprint}.pt"
    output.mkdir(parents=True, exist_ok=True)
    if state_file.exists():
        return state_file
    if (output / CONFIG).exists() or any(output.glob(f"seed-*/{CONFIG}")):
        raise LegalNerError.saying("train_output_taken", folder=output)
    if any(output.glob("unfinished-*.pt")):
        raise LegalNerError.saying("train_output_unfinished", folder=output)
    return state_file
