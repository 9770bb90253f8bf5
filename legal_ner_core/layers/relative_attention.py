"""DDATE's distance- and direction-aware Transformer encoder."""

import torch
from torch import Tensor, nn

from legal_ner_core.layers.recording import record


def sinusoid(distances: Tensor, width: int) -> Tensor:
    """[m] -> [m, width]: sines, which change sign with direction, then cosines, which do not."""
    frequencies = 10_000 ** -(torch.arange(0, width, 2, device=distances.device) / width)
    angles = distances[:, None] * frequencies
    return torch.cat([angles.sin(), angles.cos()], 1)


class RelativeAttention(nn.Module):
    """Cao and Yang's DDATE, after Yan et al. (2019), "TENER".

    A_{t,j} = Q_t·K_j + Q_t·R_{t-j} + u·K_j + v·R_{t-j}, where K is the head's slice of the input,
    unprojected, and R the sinusoid of the signed distance. The softmax is not scaled.

    [B, n, width] -> [B, n, width].
    """

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        self.output = nn.Linear(width, width, bias=False)
        self.content_bias = nn.Parameter(torch.zeros(heads, 1, width // heads))  # u
        self.position_bias = nn.Parameter(torch.zeros(heads, 1, width // heads))  # v
        self.dropout = nn.Dropout(dropout)

    def terms(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The content and the position part of A, each [B, heads, n, n]."""
        length = states.size(1)
        queries, keys = self._by_head(self.query(states)), self._by_head(states)
        content = (queries + self.content_bias) @ keys.mT
        distances = torch.arange(1 - length, length, device=states.device)
        by_distance = (queries + self.position_bias) @ sinusoid(distances, keys.size(-1)).T
        positions = torch.arange(length, device=states.device)
        column = positions[:, None] - positions + length - 1
        return content, by_distance.gather(3, column.expand_as(content))

    def bias(self, distances: Tensor) -> Tensor:
        """v·R at each distance t - j: [m] -> [heads, m]."""
        return self.position_bias[:, 0] @ sinusoid(distances, self.position_bias.size(2)).T

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        content, position = self.terms(states)
        logits = content + position
        weights = logits.masked_fill(~mask[:, None, None], -torch.inf).softmax(3)
        record(content=content, position=position, logits=logits, weights=weights)
        mixed = self.dropout(weights) @ self._by_head(self.value(states))
        attended: Tensor = self.output(mixed.transpose(1, 2).flatten(2))
        return attended

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)


class RelativeBlock(nn.Module):
    """Attention, residual, LayerNorm, feed-forward, residual, LayerNorm."""

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.attention = RelativeAttention(width, heads, dropout)
        self.attention_norm = nn.LayerNorm(width)
        self.feed_forward = nn.Sequential(
            nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width), nn.Dropout(dropout)
        )
        self.feed_forward_norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = self.attention_norm(states + self.attention(states, mask))
        return self.feed_forward_norm(states + self.feed_forward(states))
