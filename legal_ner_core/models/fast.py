"""The fast path on a CPU: a tagger's encoder, with its updates merged in, in 8-bit integers."""

from copy import copy

import torch

from legal_ner_core.models.encoder import Encoder, Layer
from legal_ner_core.models.tagger import BertTagger, Tagger


@torch.no_grad()
def quickened(tagger: Tagger) -> Tagger:
    """A twin for recognition alone, or the tagger itself where there is no faster way."""
    if not isinstance(tagger, BertTagger) or tagger.device.type != "cpu":
        return tagger
    if tagger.encoder.pretrained.bert.config.hidden_act != "gelu":
        return tagger
    twin, encoder = copy(tagger), copy(tagger.encoder)
    encoder.stand_ins = [_converted(encoder, index) for index in range(encoder.depth)]
    twin._modules = tagger._modules | {"encoder": encoder}  # A copy would share this dict.
    return twin


def _converted(encoder: Encoder, index: int) -> Layer:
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
