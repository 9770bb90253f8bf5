"""Several runs of one recipe, which differ in their seeds alone."""

from pathlib import Path

import torch

from legal_ner_core.errors import LegalNerError
from legal_ner_core.evaluation.report import Report
from legal_ner_core.models.storage.config import CONFIG
from legal_ner_core.models.storage.seeds import seed_folder
from legal_ner_core.training.material import Material
from legal_ner_core.training.progress import report
from legal_ner_core.training.recipe import Recipe
from legal_ner_core.training.run import dev_scores, is_finished, train


def train_seeds(
    recipe: Recipe, material: Material, output: Path, device: torch.device, count: int
) -> dict[Path, Report]:
    """Each run's folder and its scores on dev. A run that is there already is not repeated."""
    if (output / CONFIG).exists():
        raise LegalNerError.saying("train_output_taken", folder=output)
    seeds = range(recipe.training.seed, recipe.training.seed + count)
    for seed in seeds:  # So that a set which was broken off cannot pass for a whole one.
        seed_folder(output, seed).mkdir(parents=True, exist_ok=True)
    reports = {}
    for seed in seeds:
        folder, schedule = (
            seed_folder(output, seed),
            recipe.training.model_copy(update={"seed": seed}),
        )
        own = recipe.model_copy(update={"training": schedule})
        report("train_seed", seed=seed)
        if is_finished(own, material, folder):
            reports[folder] = dev_scores(folder, material, device)
        else:
            reports[folder] = train(own, material, folder, device)
    return reports
