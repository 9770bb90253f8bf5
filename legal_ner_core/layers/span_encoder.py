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
        self.longest = longest
        self.maps = nn.Linear(input_width, 3 * width)
        self.lengths = nn.Parameter(torch.zeros(longest, width))

    def forward(self, states: Tensor) -> Tensor:
        longest = self.longest
        first, last, before, through = self._mapped(states)
        totals = at_last(through, longest) - before[:, :, None]
        means = totals / torch.arange(1, longest + 1, device=states.device)[:, None]
        return nn.functional.gelu(first[:, :, None] + at_last(last, longest) + means + self.lengths)

    def of_chosen(self, states: Tensor, chosen: Tensor) -> Tensor:
        """`self(states)[chosen]`, without the work for the others. No span may pass the end."""
        row, start, further = chosen.nonzero(as_tuple=True)
        first, last, before, through = (each.flatten(0, 1) for each in self._mapped(states))
        start = start + row * states.size(1)
        end, at = start + further, nn.functional.embedding  # Its gradient repeats; an index's not.
        means = (at(end, through) - at(start, before)) / (further[:, None] + 1)
        return nn.functional.gelu(
            at(start, first) + at(end, last) + means + at(further, self.lengths)
        )

    def _mapped(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """W1 h, W2 h, and the running sum of W3 h without and with each character."""
        first, last, each = self.maps(states).float().chunk(3, 2)  # Running sums need the digits.
        through = each.cumsum(1)
        return first, last, through - each, through


def at_last(values: Tensor, longest: int) -> Tensor:
    """The value at each span's last character, or zero: [B, n, width] -> [B, n, longest, width]."""
    return nn.functional.pad(values, (0, 0, 0, longest - 1)).unfold(1, longest, 1).mT
