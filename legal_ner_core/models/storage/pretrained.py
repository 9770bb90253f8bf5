"""Find and load a base encoder: from a folder, from the cache, or from the Hub."""

from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError

from legal_ner_core import paths
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.models.encoder import Pretrained
from legal_ner_core.models.settings import EncoderSettings
from legal_ner_core.models.storage import hub

# Some encoders have only torch's format, which transformers reads without running any code.
_FILE_SETS = [
    ("config.json", "vocab.txt", "model.safetensors"),
    ("config.json", "vocab.txt", "pytorch_model.bin"),
]


def locate(settings: EncoderSettings) -> tuple[Path, EncoderSettings]:
    """The encoder's folder, and settings that will find the same encoder from anywhere."""
    named = Path(settings.name).expanduser()
    if named.is_dir():
        update = {"name": str(named.resolve()), "revision": None}
        return named.resolve(), settings.model_copy(update=update)
    carried = paths.encoders_folder() / named.name
    if carried.is_dir():
        return carried, settings
    if named.is_absolute():
        raise UnavailableError.saying("encoder_folder_gone", folder=named, carried=carried)
    try:
        folder = hub.download(settings.name, settings.revision, _FILE_SETS)
    except hub.HubError as error:
        raise _unavailable(settings, carried, error) from error
    return folder, settings.model_copy(update={"revision": folder.name})


def load(folder: Path, device: torch.device, dtype: torch.dtype = torch.float32) -> Pretrained:
    """A fresh, frozen copy."""
    from transformers import BertModel, logging  # Slow to import, and DDATE does without it.

    logging.set_verbosity_error()  # It would list the pretraining heads that we leave out.
    logging.disable_progress_bar()
    try:
        tokens = (folder / "vocab.txt").read_bytes().decode().removesuffix("\n").split("\n")
        bert, report = BertModel.from_pretrained(
            folder, dtype=dtype, add_pooling_layer=False, output_loading_info=True
        )
        if report["missing_keys"]:
            raise ValueError("Weights are missing.")
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        files = ", ".join(_FILE_SETS[0])
        raise UnavailableError.saying("encoder_not_whole", folder=folder, files=files) from error
    return Pretrained(bert.to(device).requires_grad_(False), [t.removesuffix("\r") for t in tokens])


shared = cache(load)


def untrained(config: dict[str, Any], tokens: list[str]) -> Pretrained:
    """The shell into which a fully fine-tuned checkpoint loads its own encoder."""
    from transformers import BertConfig, BertModel

    return Pretrained(BertModel(BertConfig.from_dict(config), add_pooling_layer=False), tokens)


def _unavailable(settings: EncoderSettings, carried: Path, error: hub.HubError) -> LegalNerError:
    pin = f" --revision {settings.revision}" if settings.revision else ""
    command = (
        f"hf download {settings.name} {' '.join(_FILE_SETS[0])}{pin} --local-dir {carried.name}"
    )
    return UnavailableError.saying(
        "encoder_not_fetched",
        name=settings.name,
        cause=error.cause,
        carried=carried,
        command=command,
    )
