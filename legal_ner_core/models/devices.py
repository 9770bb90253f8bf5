"""Choose where a model runs, and in what precision it trains."""

import logging
import os
import re
from functools import cache

import torch

from legal_ner_core.errors import LegalNerError

_UNUSABLE = "This build of torch cannot compute on the GPU, which may be too old for it."


def choose_device(name: str | None = None) -> torch.device:
    """The named device, else LEGAL_NER_DEVICE's, else CUDA when it is present and works."""
    name = (name or os.environ.get("LEGAL_NER_DEVICE") or "auto").lower()
    if name == "auto":
        return _best_device()
    if not re.fullmatch(r"cpu|cuda(:(0|[1-9][0-9]?))?", name):
        raise LegalNerError(f"The device {name!r} is unknown. Use auto, cpu, cuda or cuda:N.")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise LegalNerError(f"torch finds no GPU at {name!r}. Use the device cpu.")
    if device.type == "cuda" and not _computes(device):
        raise LegalNerError(f"{_UNUSABLE} Use the device cpu, or a build of torch that knows it.")
    return device


@cache
def _best_device() -> torch.device:
    if torch.cuda.is_available():
        if _computes(gpu := torch.device("cuda")):
            return gpu
        logging.getLogger(__name__).warning("%s The CPU is used instead.", _UNUSABLE)
    return torch.device("cpu")


def _computes(gpu: torch.device) -> bool:
    """torch calls a GPU available even if it has no kernels for it."""
    try:
        return bool(torch.ones(1, device=gpu).add(1).item())
    except RuntimeError:
        return False


def training_precision(device: torch.device) -> torch.dtype:
    """bf16 where the hardware has it; emulated, it would be slower than fp32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
