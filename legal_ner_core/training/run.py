"""One training run, from a recipe and its material to a checkpoint with a card."""

import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from legal_ner_core.document import UNKNOWN_LABEL
from legal_ner_core.errors import LegalNerError
from legal_ner_core.evaluation.report import Report, evaluate
from legal_ner_core.models.devices import training_precision
from legal_ner_core.models.inference import find_entities
from legal_ner_core.models.registry import architecture_named
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.models.storage import pretrained
from legal_ner_core.models.storage.checkpoint import load_checkpoint, save_checkpoint
from legal_ner_core.models.storage.config import CONFIG, TrainingRecord
from legal_ner_core.models.tagger import Parts, Tagger
from legal_ner_core.training.calibration import calibrate
from legal_ner_core.training.card import write_card
from legal_ner_core.training.epochs import Epochs
from legal_ner_core.training.examples import Example, examples
from legal_ner_core.training.lexicon import learn_tables
from legal_ner_core.training.loop import Trainer
from legal_ner_core.training.material import Material
from legal_ner_core.training.recipe import Recipe

_STATE_VERSION = 1


def train(recipe: Recipe, material: Material, output: Path, device: torch.device) -> Report:
    """Train into `output`, or resume there. Returns the saved checkpoint's scores on dev."""
    state_file = _state_file(recipe, material, output)
    precision = training_precision(device)
    labelled = list(examples(material.train, architecture_named(recipe.architecture).finds_nested))
    tagger = build_tagger(recipe, material, labelled, device, precision)
    if isinstance(tagger, SpanTagger):
        _warn_of_long_entities(labelled, tagger.spans.longest)
    if state_file.exists():
        print(f"Resuming the run in {output}.", file=sys.stderr)
    trainer = Trainer(tagger, recipe.training, precision, state_file)
    epochs = Epochs(labelled, recipe.training, material.domain, material.words)
    progress = trainer.fit(epochs, material.dev)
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
    )
    save_checkpoint(tagger, output, material.domain, record)
    saved = load_checkpoint(output, device)
    report = evaluate(material.dev, find_entities(saved, [d.text for d in material.dev]))
    write_card(output, {"dev": report})
    state_file.unlink()
    return report


def build_tagger(
    recipe: Recipe,
    material: Material,
    labelled: Sequence[Example],
    device: torch.device,
    precision: torch.dtype,
) -> Tagger:
    """The model as training starts: pretrained where it can be, and seeded elsewhere."""
    architecture = architecture_named(recipe.architecture)
    settings = architecture.settings_class.parse(recipe.model, "The recipe's [model]")
    base = None
    if settings.encoder:
        folder, pinned = pretrained.locate(settings.encoder)
        settings = settings.model_copy(update={"encoder": pinned})
        # A frozen encoder is cast once here instead of at every step.
        cast_once = not pinned.is_tuned_whole and precision == torch.bfloat16
        base = pretrained.load(folder, device, precision if cast_once else torch.float32)
    tables = learn_tables(settings.tables, labelled, material.corpus, recipe.training.seed)
    torch.manual_seed(recipe.training.seed)
    vocabulary = {unit: entries for unit, (entries, _) in tables.items()}
    tagger = architecture(settings, Parts(material.labels, vocabulary, base))
    for unit, (_, vectors) in tables.items():
        tagger.tables[unit].load_state_dict(
            {"weight": torch.nn.functional.pad(vectors, (0, 0, 1, 0))}
        )
    return tagger.to(device)


def describe(material: Material, has_vectors: bool) -> str:
    description = (
        f"{material.description}. It trained on {len(material.train):,} labelled texts, "
        f"and {len(material.dev):,} others chose the epoch."
    )
    if has_vectors and (count := sum(map(len, material.corpus))):
        description += f" Its skip-gram vectors also saw {count:,} unlabelled sentences."
    return description


def _warn_of_long_entities(labelled: Sequence[Example], longest: int) -> None:
    lengths = [e.end - e.start for x in labelled for e in x.entities if e.label != UNKNOWN_LABEL]
    if too_long := sum(length > longest for length in lengths):
        print(
            f"Warning: this model cannot find entities of over {longest} characters, such as "
            f"{too_long:,} of the {len(lengths):,} in training. "
            f"--set model.longest_entity={max(lengths)} covers them all.",
            file=sys.stderr,
        )


def _state_file(recipe: Recipe, material: Material, output: Path) -> Path:
    """Named after the recipe and the data, so that only the same run resumes from it."""
    run = repr((recipe.model_dump(exclude_defaults=True, exclude={"name"}), material.fingerprint()))
    digest = hashlib.sha256(run.encode()).hexdigest()[:12]
    state_file = output / f"unfinished-v{_STATE_VERSION}-{digest}.pt"
    output.mkdir(parents=True, exist_ok=True)
    if state_file.exists():
        return state_file
    if (output / CONFIG).exists():
        raise LegalNerError(f"{output} already holds a model. Give another --output, or delete it.")
    if any(output.glob("unfinished-*.pt")):
        raise LegalNerError(
            f"{output} holds an unfinished run with other settings or data. "
            "Repeat its command to resume it, or give another --output."
        )
    return state_file
