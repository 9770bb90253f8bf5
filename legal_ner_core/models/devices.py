"""Choose where a model runs, and in what precision it trains."""

import os
import re

import torch

from legal_ner_core.errors import LegalNerError


def choose_device(name: str | None = None) -> torch.device:
    """The named device, else LEGAL_NER_DEVICE's, else CUDA when it is present."""
    name = (name or os.environ.get("LEGAL_NER_DEVICE") or "auto").lower()
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not re.fullmatch(r"cpu|cuda(:(0|[1-9][0-9]?))?", name):
        raise LegalNerError(f"The device {name!r} is unknown. Use auto, cpu, cuda or cuda:N.")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise LegalNerError(f"torch finds no GPU at {name!r}. Use the device cpu.")
    return device


def training_precision(device: torch.device) -> torch.dtype:
    """bf16 where the hardware has it; emulated, it would be slower than fp32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
