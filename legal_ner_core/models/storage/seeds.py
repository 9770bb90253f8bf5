"""Several runs of one recipe, each a checkpoint in a folder that is named after its seed."""

from pathlib import Path

from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.storage.config import CONFIG


def seed_folder(output: Path, seed: int) -> Path:
    return output / f"seed-{seed}"


def runs_in(model: str) -> list[str]:
    """The runs that the folder `model` holds, or else `model` alone."""
    runs = sorted(Path(model).glob("seed-*/"), key=lambda run: (len(run.name), run.name))
    if unfinished := [run for run in runs if not (run / CONFIG).exists()]:
        raise LegalNerError.saying("seed_unfinished", folder=unfinished[0])
    return [str(run) for run in runs] or [model]
