"""Find and load a base encoder: from a folder, from the cache, or from the Hub."""

from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from legal_ner_core import paths
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.models.bert import Bert, BertConfig
from legal_ner_core.models.encoder import Pretrained
from legal_ner_core.models.settings import EncoderSource
from legal_ner_core.models.storage import hub

Source = TypeVar("Source", bound=EncoderSource)

# Some encoders have only torch's format, which is read without running any code.
_FILE_SETS = [
    ("config.json", "vocab.txt", "model.safetensors"),
    ("config.json", "vocab.txt", "pytorch_model.bin"),
]
_DAMAGE = (OSError, EOFError, KeyError, ValueError, RuntimeError, SafetensorError, UnpicklingError)


def locate(settings: Source) -> tuple[Path, Source]:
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
    try:
        tokens = (folder / "vocab.txt").read_bytes().decode().removesuffix("\n").split("\n")
        bert = Bert(BertConfig.model_validate_json((folder / "config.json").read_bytes()))
        if (folder / "model.safetensors").exists():
            bert.adopt(load_file(folder / "model.safetensors"))
        else:
            bert.adopt(torch.load(folder / "pytorch_model.bin", "cpu", weights_only=True))
    except _DAMAGE as error:
        files = ", ".join(_FILE_SETS[0])
        raise UnavailableError.saying("encoder_not_whole", folder=folder, files=files) from error
    bert.to(device, dtype).requires_grad_(False).eval()
    return Pretrained(bert, [t.removesuffix("\r") for t in tokens])


shared = cache(load)


def untrained(config: dict[str, Any], tokens: list[str]) -> Pretrained:
    """The shell into which a fully fine-tuned checkpoint loads its own encoder."""
    return Pretrained(Bert(BertConfig(**config)), tokens)


def _unavailable(settings: EncoderSource, carried: Path, error: hub.HubError) -> LegalNerError:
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
