"""A vector for every span of a sentence, up to some length."""

import torch
from torch import Tensor, nn


class SpanEncoder(nn.Module):
    """After Sohrab and Miwa (2018), "Deep exhaustive model for nested named entity recognition".

        s_ij = gelu(W1 h_i + W2 h_j + W3 mean(h_i … h_j) + e_{j-i})

    The maps are linear, so each is applied once to a character rather than once to a span.
    [B, n, input_width] -> [B, start n, length - 1 < longest, width].
    """

    def __init__(self, input_width: int, width: int, longest: int) -> None:
        super().__init__()
        self.maps = nn.Linear(input_width, 3 * width)
        self.lengths = nn.Parameter(torch.zeros(longest, width))

    def forward(self, states: Tensor) -> Tensor:
        longest = len(self.lengths)
        first, last, each = self.maps(states).float().chunk(3, 2)  # Running sums need the digits.
        through = each.cumsum(1)
        totals = at_last(through, longest) - (through - each)[:, :, None]
        means = totals / torch.arange(1, longest + 1, device=states.device)[:, None]
        return nn.functional.gelu(first[:, :, None] + at_last(last, longest) + means + self.lengths)


def at_last(values: Tensor, longest: int) -> Tensor:
    """The value at each span's last character, or zero: [B, n, width] -> [B, n, longest, width]."""
    return nn.functional.pad(values, (0, 0, 0, longest - 1)).unfold(1, longest, 1).mT
