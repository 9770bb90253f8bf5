"""The fast path: a tagger's encoder in 8-bit integers on a CPU, and in half precision on a GPU."""

from collections.abc import Callable
from copy import copy

import torch
from torch import Tensor

from legal_ner_core.models.encoder import Encoder, Layer
from legal_ner_core.models.tagger import BertTagger, Tagger


def quickened(tagger: Tagger) -> Tagger:
    """A twin for recognition alone, or the tagger itself where there is no faster way."""
    if not isinstance(tagger, BertTagger):
        return tagger
    if tagger.device.type == "cuda":
        return with_layers(tagger, in_half_precision)
    has_gelu = tagger.encoder.pretrained.bert.config.hidden_act == "gelu"
    return with_layers(tagger, in_integers) if has_gelu else tagger


@torch.no_grad()
def with_layers(tagger: BertTagger, convert: Callable[[Encoder, int], Layer]) -> BertTagger:
    twin, encoder = copy(tagger), copy(tagger.encoder)
    converted = {} if encoder.learns else encoder.pretrained.stand_ins
    encoder.stand_ins = [
        converted.get(index) or converted.setdefault(index, convert(tagger.encoder, index))
        for index in range(encoder.depth)
    ]
    twin._modules = tagger._modules | {"encoder": encoder}  # A copy would share this dict.
    return twin


def in_half_precision(encoder: Encoder, index: int) -> Layer:
    def layer(states: Tensor, visible: Tensor) -> Tensor:
        with torch.autocast(states.device.type, torch.float16):
            return encoder.layer(index, states, visible).float()

    return layer


def in_integers(encoder: Encoder, index: int) -> Layer:
    from legal_ner_core.layers.int8 import Int8Layer  # Slow to import, and DDATE does without it.

    projections = [encoder.merged(index, name) for name in ("query", "key", "value")]
    weights, biases = zip(*projections, strict=True)
    maps = {name: encoder.merged(index, name) for name in ("mix", "expand", "contract")}
    layer = encoder.pretrained.bert.encoder.layer[index]
    return Int8Layer(
        maps | {"project": (torch.cat(weights), torch.cat(biases))},
        (layer.attention.output.LayerNorm, layer.output.LayerNorm),
        encoder.heads,
    )
