"""Save a tagger to a folder and load it again. Weights are stored in half precision."""

import threading
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.models.encoder import Pretrained
from legal_ner_core.models.registry import architecture_named, name_of
from legal_ner_core.models.settings import EncoderSettings
from legal_ner_core.models.storage import pretrained
from legal_ner_core.models.storage.config import (
    CONFIG,
    VOCABULARY,
    WEIGHTS,
    Config,
    TrainingRecord,
    Vocabulary,
    read_config,
)
from legal_ner_core.models.tagger import Parts, Tagger

# An encoder should load once, however many threads ask for it.
_LOADING = threading.Lock()
_MOST_ZEROS = 1024  # In one tensor. A table's row for unknown entries is zero.


def save_checkpoint(
    tagger: Tagger, folder: Path, domain: str, training: TrainingRecord | None = None
) -> None:
    config = Config(
        architecture=name_of(tagger),
        domain=domain,
        labels=list(tagger.parts.labels),
        settings=tagger.settings.model_dump(exclude_none=True),
        training=training,
    )
    vocabulary = Vocabulary(tables={u: list(e) for u, e in tagger.parts.vocabulary.items()})
    if (encoder := tagger.settings.encoder) and (base := tagger.parts.pretrained):
        if not encoder.is_tuned_whole:
            config.encoder_checksum = base.checksum
        else:
            config.encoder_config = base.bert.config.model_dump()
            vocabulary.encoder_tokens = list(base.tokens)
    weights = {name: value.half().contiguous().cpu() for name, value in tagger.state_dict().items()}
    write_bytes(folder / WEIGHTS, save(weights))
    vocabulary.write(folder / VOCABULARY, indent=None)
    config.write(folder / CONFIG)  # Last, so that a folder with a config is whole.


def load_checkpoint(folder: Path, device: torch.device) -> Tagger:
    config = read_config(folder)
    vocabulary = Vocabulary.read(folder / VOCABULARY)
    architecture = architecture_named(config.architecture)
    settings = architecture.settings_class.parse(config.settings, str(folder / CONFIG))
    with _LOADING:
        base = _base(settings.encoder, config, vocabulary, device) if settings.encoder else None
        tagger = architecture(settings, Parts(config.labels, vocabulary.tables, base))
    try:
        weights = load_file(folder / WEIGHTS)
        _check_whole(weights, tagger.state_dict())
        tagger.load_state_dict(weights)
    except (SafetensorError, RuntimeError) as error:
        raise LegalNerError.saying("checkpoint_damaged", file=folder / WEIGHTS) from error
    return tagger.to(device).eval()


def _check_whole(weights: Mapping[str, torch.Tensor], fresh: Mapping[str, torch.Tensor]) -> None:
    """A copy that was broken off leaves zeros, where training leaves hardly any weight at zero
    that did not start there. Released checkpoints have no checksum to tell by."""
    for name, tensor in weights.items():
        zeroed = ((tensor == 0) & (fresh.get(name, tensor).cpu() != 0)).sum()
        if zeroed > max(_MOST_ZEROS, tensor.numel() // 1000) or not tensor.isfinite().all():
            raise SafetensorError(name)


def _base(
    encoder: EncoderSettings, config: Config, vocabulary: Vocabulary, device: torch.device
) -> Pretrained:
    if config.encoder_config and vocabulary.encoder_tokens:
        return pretrained.untrained(config.encoder_config, vocabulary.encoder_tokens)
    folder, _ = pretrained.locate(encoder)
    base = pretrained.shared(folder, device)
    if base.checksum != config.encoder_checksum:
        raise UnavailableError.saying("encoder_is_another", folder=folder, name=encoder.name)
    return base
