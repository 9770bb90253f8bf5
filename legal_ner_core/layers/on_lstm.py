"""The ordered-neurons LSTM."""

import torch
from torch import Tensor, nn

from legal_ner_core.layers.recording import record


class OnLSTM(nn.Module):
    """Shen et al. (2019), "Ordered Neurons": an LSTM whose units are ranked in levels.

    With cumax the cumulative sum of a softmax, and each level's value repeated over its chunk:
        F = cumax(a_F)    I = 1 - cumax(a_I)    ω = F ⊙ I
        c_t = (f ⊙ ω + F - ω) ⊙ c_{t-1} + (i ⊙ ω + I - ω) ⊙ ĉ    h_t = o ⊙ tanh(c_t)

    [B, n, input_width] -> states [B, n, width], and the depth of each break, 1 - mean(F), [B, n].
    """

    def __init__(self, input_width: int, width: int, chunk: int) -> None:
        super().__init__()
        self.width, self.levels = width, width // chunk
        gates = 2 * self.levels + 4 * width  # In order: F, I, f, i, o, ĉ.
        self.from_input = nn.Linear(input_width, gates)
        self.from_state = nn.Linear(width, gates, bias=False)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        size = len(inputs)
        state = torch.zeros(size, self.width, device=inputs.device)
        cell = state.view(size, self.levels, -1)
        states, master_forgets = [], []
        # Cumulative sums need full precision, whatever the matrix products run in.
        for projected in self.from_input(inputs).float().unbind(1):
            gates = projected + self.from_state(state)
            masters, plain, candidate = gates.split(
                [2 * self.levels, 3 * self.width, self.width], 1
            )
            master_forget, below = (
                masters.view(size, 2, -1).softmax(2).cumsum(2)[..., None].unbind(1)
            )
            master_input = 1 - below
            forget, write, output = plain.sigmoid().view(size, 3, self.levels, -1).unbind(1)
            overlap = master_forget * master_input
            forget = forget * overlap + (master_forget - overlap)
            write = write * overlap + (master_input - overlap)
            cell = forget * cell + write * candidate.tanh().view_as(cell)
            state = (output * cell.tanh()).flatten(1)
            states.append(state)
            master_forgets.append(master_forget)
        depths = 1 - torch.stack(master_forgets, 1).mean((2, 3))
        record(break_depths=depths)
        return torch.stack(states, 1), depths
