"""A checkpoint that training goes on from, and the recipe that suits it."""

import hashlib
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from legal_ner_core.domains import domain_of
from legal_ner_core.models.storage.config import WEIGHTS, Config, read_config
from legal_ner_core.models.storage.sources import find_source, folder_of, nearest_domain
from legal_ner_core.training.recipe import Recipe, load_recipe, with_changes

FEWEST_STEPS = 200
# A few documents at the full rate would make the model forget much of what it knows.
RATE_FOR_ITS_OWN_LABELS = 0.2


@dataclass(frozen=True)
class Start:
    name: str
    folder: Path
    config: Config

    @classmethod
    def find(cls, model: str, domain: str | None, labels: Set[str]) -> Self:
        """Without `domain`, a name means the model of the domain that is nearest to `labels`."""
        folder = folder_of(find_source(model, domain or nearest_domain(labels, model)))
        name = folder.resolve().name if Path(model).is_dir() else model
        return cls(name, folder, read_config(folder))

    @property
    def checksum(self) -> str:
        return hashlib.sha256((self.folder / WEIGHTS).read_bytes()).hexdigest()

    def keeps_its_labels(self, labels: Set[str]) -> bool:
        """A few documents of its own domain seldom show every label, and must not cost it one."""
        return labels <= set(self.config.labels) and domain_of(labels) == self.config.domain

    def recipe(self, labels: Set[str], named: str | None, changes: Sequence[str] = ()) -> Recipe:
        """Its own model, trained as the recipe `named` says, or else as it was trained before."""
        config, record = self.config, self.config.training
        baseline = record.baseline if record else None
        if record and not named:
            name, schedule = f"from {self.name}", dict(record.schedule)
            sets_epochs = any(change.partition("=")[0] == "training.epochs" for change in changes)
            schedule["fewest_steps"] = None if sets_epochs else FEWEST_STEPS
            is_gentle = self.keeps_its_labels(labels)
            schedule["rate_scale"] = RATE_FOR_ITS_OWN_LABELS if is_gentle else None
        else:
            given = load_recipe(baseline or config.architecture, named or "cpu")
            name, schedule = given.name, given.training.model_dump(exclude_none=True)
        values = {"model": config.settings, "training": schedule, "baseline": baseline}
        return with_changes(values | {"architecture": config.architecture, "name": name}, changes)
