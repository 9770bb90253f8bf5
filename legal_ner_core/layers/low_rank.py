"""A low-rank update that lives apart from the linear map it changes."""

import torch
from torch import Tensor, nn

SCALE = 2.0


class LowRankUpdate(nn.Module):
    """Hu et al. (2021), "LoRA": W x + b + 2 · up(down(x)), with `up` starting at zero.

    The frozen map is an argument rather than a child, so models and threads can share it with no
    adapter to switch. [..., in] -> [..., out].
    """

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Parameter(torch.zeros(rank, frozen.out_features))

    def forward(self, frozen: nn.Linear, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        outputs: Tensor = frozen(rows)
        # In place, which spares a copy of the widest tensor in the encoder.
        outputs.addmm_(self.down(rows).to(outputs.dtype), self.up.to(outputs.dtype), alpha=SCALE)
        return outputs.view(*inputs.shape[:-1], -1)

    def merged(self, frozen: nn.Linear) -> Tensor:
        """The one weight that does the work of both."""
        return frozen.weight.addmm(self.up.T, self.down.weight, alpha=SCALE)
