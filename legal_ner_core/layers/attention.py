"""Scaled dot-product attention, spelt out."""

import torch
from torch import Tensor

from legal_ner_core.layers.recording import record


def attention_weights(query: Tensor, key: Tensor, mask: Tensor) -> Tensor:
    """softmax(Q K / √d) over unpadded keys: [B, heads, n, d] twice and [B, n] -> [B, heads, n, n].

    On a CPU, in bf16 and at sentence length, this trains faster than torch's fused kernel.
    """
    scores = (query * query.size(-1) ** -0.5) @ key.mT
    weights = scores.masked_fill_(~mask[:, None, None], -torch.inf).softmax(3)
    record(attention=weights)
    return weights


def self_attend(projected: Tensor, heads: int, mask: Tensor) -> Tensor:
    """Queries, keys and values side by side, [B, n, 3 × width] -> [B, n, width]."""
    query, key, value = projected.view(*mask.shape, 3, heads, -1).permute(2, 0, 3, 1, 4)
    return (attention_weights(query, key, mask) @ value).transpose(1, 2).flatten(2)
