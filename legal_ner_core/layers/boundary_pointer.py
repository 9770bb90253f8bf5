"""SBENER's boundary pointer, which asks at each character where an entity starting there ends."""

import torch
from torch import Tensor, nn

from legal_ner_core.layers.bidirectional import bilstm
from legal_ner_core.layers.recording import record


class BoundaryPointer(nn.Module):
    """SBENER's equations 10 to 19.

        e = BiLSTM(H)    d = LSTM(e_{b-1} + e_b + e_{b+1})
        p(a|b) = softmax_{a ≥ b}(d_b W e_a + V e_a)
        Seg_b = Σ_a p(a|b) [e_b; e_a; e_a - e_b; e_a ⊙ e_b]    H_BD = σ(W7 e + W8 Seg) ⊙ Seg

    The paper's terms U d_b + c are the same for every end, so the softmax cancels them.

    [B, n, input_width] -> H_BD of the same shape, and log p, [B, n, n + 1], whose last column is
    the sentinel: "nothing starts here".
    """

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.encoder = bilstm(input_width, width // 2)
        self.decoder = nn.LSTM(width, width, batch_first=True)
        self.sentinel = nn.Parameter(torch.zeros(width))
        self.query = nn.Linear(width, width)  # Its weight is W and its bias V.
        self.project = nn.Linear(4 * width, input_width)
        self.gate_from_encoder = nn.Linear(width, input_width)  # W7
        self.gate_from_segment = nn.Linear(input_width, input_width, bias=False)  # W8

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        encoded = self.encoder(states, mask) * mask[..., None]
        log_ends = self._point(encoded, mask)
        ends = log_ends.exp()
        record(pointer=ends)
        segment = self.project(expected_segment(encoded, ends[..., :-1]))
        gate = (self.gate_from_encoder(encoded) + self.gate_from_segment(segment)).sigmoid()
        return gate * segment, log_ends

    def _point(self, encoded: Tensor, mask: Tensor) -> Tensor:
        size, length, _ = encoded.shape
        padded = nn.functional.pad(encoded, (0, 0, 1, 1))
        decoded, _ = self.decoder(padded[:, :-2] + encoded + padded[:, 2:])
        candidates = torch.cat([encoded, self.sentinel.expand(size, 1, -1)], 1)
        scores: Tensor = (self.query(decoded) @ candidates.mT).float()
        possible = mask[:, None, :].expand(size, length, length).triu()
        possible = nn.functional.pad(possible, (0, 1), value=True)
        return scores.masked_fill(~possible, -torch.inf).log_softmax(2)


def expected_segment(encoded: Tensor, ends: Tensor) -> Tensor:
    """Seg, [B, n, 4 × width], in closed form, so that no n × n × 4 × width tensor is built."""
    start = ends.sum(2, keepdim=True) * encoded
    end = ends @ encoded
    return torch.cat([start, end, end - start, end * encoded], 2)
