"""Run a recurrent layer both ways without letting padding into the backward pass."""

from collections.abc import Callable

import torch
from torch import Tensor, nn


def reverse_within_length(states: Tensor, mask: Tensor) -> Tensor:
    """Reverse each sentence of [B, n, width], leaving its padding at the end."""
    positions = torch.arange(states.size(1), device=states.device)
    source = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
    return states[torch.arange(len(states), device=states.device)[:, None], source]


class Bidirectional(nn.Module):
    """Two left-to-right layers, each returning its states first: [B, n, in] -> [B, n, 2 × out].

    Packed sequences would do the same for an LSTM, but miss torch's fast CPU kernel.
    """

    def __init__(self, make_layer: Callable[[], nn.Module]) -> None:
        super().__init__()
        self.rightward = make_layer()
        self.leftward = make_layer()

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        rightward, _ = self.rightward(inputs)
        leftward, _ = self.leftward(reverse_within_length(inputs, mask))
        return torch.cat([rightward, reverse_within_length(leftward, mask)], -1)


def bilstm(input_width: int, width: int) -> Bidirectional:
    """`width` units in each direction."""
    return Bidirectional(lambda: nn.LSTM(input_width, width, batch_first=True))
