"""SBENER's gated adapter, which mixes word vectors into a BERT layer's states."""

import torch
from torch import Tensor, nn

from legal_ner_core.layers.recording import record


class LexiconAdapter(nn.Module):
    """SBENER's equations 2 to 6, after Liu et al. (2021), "LEBERT".

        v_j = W2 tanh(W1 x_j + b1) + b2    a = softmax_j(h W3 v_j)    z = Σ a_j v_j

    Gated, the result is t1 h + t2 (h + z) with t a softmax over two logits, which is h + t2 z.
    Ungated, it is LEBERT's LayerNorm(h + z). Where no word matches, z is 0.

    States are [B, n, width]; word ids are [B, n, m] rows of `vectors`, with 0 for no word.
    """

    def __init__(self, width: int, word_width: int, gated: bool) -> None:
        super().__init__()
        self.widen = nn.Linear(word_width, width)  # W1
        self.align = nn.Linear(width, width)  # W2
        self.query = nn.Linear(width, width, bias=False)  # W3
        # Training starts from an all but unchanged encoder.
        nn.init.normal_(self.align.weight, std=1e-3)
        nn.init.zeros_(self.align.bias)
        self.gate = nn.Parameter(torch.zeros(2)) if gated else None
        self.norm = nn.Identity() if gated else nn.LayerNorm(width)

    def forward(self, states: Tensor, word_ids: Tensor, vectors: Tensor) -> Tensor:
        distinct, slots = word_ids.unique(return_inverse=True)  # Project each word only once.
        words = nn.functional.embedding(slots, self.align(self.widen(vectors[distinct]).tanh()))
        matched = word_ids != 0
        logits = (words * self.query(states)[:, :, None]).sum(3)
        weights = logits.masked_fill(~matched, torch.finfo(logits.dtype).min).softmax(2) * matched
        record(word_weights=weights)
        mixed = (words * weights[..., None]).sum(2)
        share = 1 if self.gate is None else self.gate.softmax(0)[1]
        fused: Tensor = self.norm(states + share * mixed)
        return fused.to(states.dtype)
