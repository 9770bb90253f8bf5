"""DDATE's encoder and its baselines' encoders, as blocks that can stand in for each other.

Each block maps states, [B, n, width], and their mask to new states of the same shape.
"""

from typing import Literal

import torch
from torch import Tensor, nn

from legal_ner_core.layers.attention import self_attend
from legal_ner_core.layers.bidirectional import Bidirectional
from legal_ner_core.layers.relative_attention import RelativeBlock, sinusoid

Context = Literal["relative", "transformer", "bilstm", "bilstm-attention", "gru"]


def context_blocks(
    kind: Context, layers: int, width: int, heads: int, dropout: float
) -> list[nn.Module]:
    if kind == "relative":
        return [RelativeBlock(width, heads, dropout) for _ in range(layers)]
    if kind == "transformer":
        return [AbsoluteBlock(width, heads, dropout, first=layer == 0) for layer in range(layers)]
    cell = nn.GRU if kind == "gru" else nn.LSTM
    blocks: list[nn.Module] = [RecurrentBlock(cell, width, dropout) for _ in range(layers)]
    return [*blocks, AttentionBlock(width, heads)] if kind == "bilstm-attention" else blocks


class AbsoluteBlock(nn.Module):
    """Vaswani et al. (2017): scaled attention. The first block adds sinusoids of position."""

    def __init__(self, width: int, heads: int, dropout: float, first: bool) -> None:
        super().__init__()
        self.first = first
        self.layer = nn.TransformerEncoderLayer(width, heads, 2 * width, dropout, batch_first=True)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        if self.first:
            _, length, width = states.shape
            states = states + sinusoid(torch.arange(length, device=states.device), width)
        return self.layer(states, src_key_padding_mask=~mask)


class RecurrentBlock(nn.Module):
    """An LSTM or a GRU in both directions, each half the width."""

    def __init__(self, cell: type[nn.LSTM | nn.GRU], width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.layer = Bidirectional(lambda: cell(width, width // 2, batch_first=True))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return self.layer(self.dropout(states), mask)


class AttentionBlock(nn.Module):
    """Adds to each state what it gathers by multi-head self-attention."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Linear(width, 3 * width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return states + self_attend(self.project(states), self.heads, mask)
