"""The training loop: seeded, resumable, and keeping the best dev epoch."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from tqdm import tqdm

from legal_ner_core.document import Document
from legal_ner_core.errors import LegalNerError
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.formats.files import replacing
from legal_ner_core.models.architectures.casener_shared import CasenerShared
from legal_ner_core.models.inference import BATCH_CHARACTERS, find_entities
from legal_ner_core.models.tagger import BertTagger, Tagger
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.training.epochs import Epochs
from legal_ner_core.training.examples import Example, examples
from legal_ner_core.training.progress import report, said
from legal_ner_core.training.recipe import Schedule

SECONDS_BETWEEN_SAVES = 120


@dataclass
class Progress:
    step: int = 0  # Within the current epoch, which is `len(dev_f1)`.
    dev_f1: list[float] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    seconds: float = 0


class Trainer:
    """Every random choice follows from the seed, the epoch and the step, so a run that is resumed
    from `state_file` ends with the same weights as one that was never stopped."""

    def __init__(
        self, tagger: Tagger, schedule: Schedule, precision: torch.dtype, state_file: Path
    ) -> None:
        self.tagger, self.schedule, self.state_file = tagger, schedule, state_file
        device = tagger.device.type
        self.autocast = torch.autocast(device, precision, enabled=precision != torch.float32)
        self.scaler = torch.GradScaler(device, enabled=precision == torch.float16)
        self.optimizer = _optimizer(tagger, schedule)
        self.progress = Progress()
        self._saved_at = time.monotonic()
        if state_file.exists():
            self._restore()

    def fit(self, epochs: Epochs, dev: Sequence[Document]) -> Progress:
        """Train, and leave the best dev epoch's weights in the tagger."""
        progress = self.progress
        if isinstance(self.tagger, CasenerShared) and self.schedule.variations:
            with self.autocast:
                _keep_states(self.tagger, [*epochs.every_example(), *examples(dev)])
        for epoch in range(len(progress.dev_f1), self.schedule.epochs):
            self._run_epoch(epoch, epochs.batches(epoch))
            f1 = self._dev_f1(dev)
            if f1 >= max(progress.dev_f1, default=0):
                weights = self.tagger.state_dict()
                progress.best_weights = {k: v.to("cpu", copy=True) for k, v in weights.items()}
            progress.dev_f1.append(f1)
            progress.step = 0
            self._save()
            report("train_epoch_score", epoch=epoch + 1, f1=f1)
            if (
                isinstance(self.tagger, BertTagger)
                and self.tagger.encoder.learns
                and not any(progress.dev_f1)
            ):
                report("train_nothing_found")
        self.tagger.load_state_dict(progress.best_weights)
        return progress

    def _run_epoch(self, epoch: int, batches: Sequence[Sequence[Example]]) -> None:
        schedule, progress = self.schedule, self.progress
        title = said("train_epoch", epoch=epoch + 1, of=schedule.epochs)
        self.tagger.train()
        with tqdm(desc=title, total=len(batches), initial=progress.step, mininterval=1) as bar:
            for batch in batches[progress.step :]:
                torch.manual_seed(
                    Random(f"{schedule.seed} {epoch} {progress.step}").getrandbits(32)
                )
                done = (epoch + (progress.step + 0.5) / len(batches)) / schedule.epochs
                bar.set_postfix(loss=f"{self.step(batch, done):.3f}", refresh=False)
                bar.update()
                progress.step += 1
                if time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
                    self._save()

    def step(self, batch: Sequence[Example], done: float) -> float:
        """One update, `done` of the way through a linear warm-up and a linear decay."""
        warmup = self.schedule.warmup
        pace = done / warmup if done < warmup else (1 - done) / (1 - warmup)
        for group in self.optimizer.param_groups:
            group["lr"] = pace * group["peak"] * (self.schedule.rate_scale or 1)
        with self.autocast:
            loss = self.tagger.loss([x.text for x in batch], [x.entities for x in batch])
        self.scaler.scale(loss).backward()
        self.scaler.unscale_(self.optimizer)
        torch.nn.utils.clip_grad_norm_(self.tagger.parameters(), self.schedule.clip)
        self.scaler.step(self.optimizer)
        self.scaler.update()
        self.optimizer.zero_grad()
        return loss.item()

    def _dev_f1(self, dev: Sequence[Document]) -> float:
        self.tagger.eval()
        with self.autocast:
            found = find_entities(self.tagger, [document.text for document in dev])
        return evaluate(dev, found).flat.micro.f1

    def _save(self) -> None:
        now = time.monotonic()
        self.progress.seconds += now - self._saved_at
        self._saved_at = now
        state = {
            "progress": vars(self.progress),
            "tagger": self.tagger.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "scaler": self.scaler.state_dict(),
        }
        with replacing(self.state_file) as scratch:
            torch.save(state, scratch)

    def _restore(self) -> None:
        state = torch.load(self.state_file, map_location="cpu", weights_only=True)
        self.progress = Progress(**state["progress"])
        self.tagger.load_state_dict(state["tagger"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.scaler.load_state_dict(state["scaler"])


def _keep_states(tagger: CasenerShared, read: Sequence[Example]) -> None:
    """All at the start, so that a resumed run encodes them in the same batches."""
    distinct = dict.fromkeys(example.text for example in read)
    batches = list(batches_by_length(distinct, len, BATCH_CHARACTERS[tagger.device.type]))
    for batch in tqdm(batches, desc=said("train_encoding"), mininterval=1):
        tagger.kept |= {text: states.cpu() for text, states in tagger.encode(batch).items()}


def _optimizer(tagger: Tagger, schedule: Schedule) -> torch.optim.AdamW:
    rates = schedule.part_learning_rates
    if unknown := set(rates) - {name.rpartition(".")[2] for name, _ in tagger.named_modules()}:
        main_parts = ", ".join(name for name, _ in tagger.named_children())
        raise LegalNerError.saying(
            "recipe_part_unknown", parts=", ".join(sorted(unknown)), known=main_parts
        )
    groups = defaultdict(list)
    for name, parameter in tagger.named_parameters():
        if parameter.requires_grad:
            parts = name.split(".")
            peak = next((rates[p] for p in reversed(parts) if p in rates), schedule.learning_rate)
            # Decay would wear down the CRF's penalties on illegal transitions.
            decays = parameter.dim() > 1 and "crf" not in parts
            groups[peak, schedule.weight_decay if decays else 0].append(parameter)
    return torch.optim.AdamW(
        [
            {"params": ps, "peak": peak, "weight_decay": decay}
            for (peak, decay), ps in groups.items()
        ],
        fused=True,
    )
