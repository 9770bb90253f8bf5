"""A linear-chain CRF over BIOES tags that rules out illegal sequences and scores each entity."""

import math
from collections.abc import Sequence

import torch
import torchcrf
from torch import Tensor

from legal_ner_core.document import Entity
from legal_ner_core.text.tags import OUTSIDE, from_tags, may_follow

FORBIDDEN = -1e4  # Finite, because -inf gives NaN gradients; half precision holds it exactly.


class ConstrainedCRF(torchcrf.CRF):
    """Lafferty et al. (2001): p(y) ∝ exp Σ_t (transition[y_{t-1}, y_t] + emission[t, y_t]).

    Emissions are [B, n, tags]; the mask is [B, n], true for a prefix of each row. A forbidden
    transition has probability zero, hence no gradient, so training leaves it where it starts.
    """

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__(len(tags), batch_first=True)
        self.tags = list(tags)
        legal = torch.tensor([[may_follow(before, after) for after in tags] for before in tags])
        edge = self.tags.index(OUTSIDE)
        with torch.no_grad():
            self.transitions.masked_fill_(~legal, FORBIDDEN)
            self.start_transitions.masked_fill_(~legal[edge], FORBIDDEN)
            self.end_transitions.masked_fill_(~legal[:, edge], FORBIDDEN)

    def loss(self, emissions: Tensor, ruled_out: Tensor, mask: Tensor) -> Tensor:
        """Per character, -log of the total probability of the paths that the labels allow.

        `ruled_out` is [B, n, tags]. Full labels leave one path, and partial ones several
        (Tsuboi et al., 2008).
        """
        both = torch.cat([emissions, emissions.masked_fill(ruled_out, -torch.inf)]).double()
        every, allowed = self._log_total(both, mask.sum(1).repeat(2)).chunk(2)
        return (every - allowed).sum() / mask.sum()

    def _log_total(self, emissions: Tensor, lengths: Tensor) -> Tensor:
        """Log Z, [B], by Rabiner's rescaled products, which train faster than log-sum-exp."""
        last = torch.arange(len(lengths), device=lengths.device), lengths - 1
        peaks = emissions.detach().amax(2, keepdim=True)
        moves = self.transitions.double().exp()
        arriving = self.start_transitions.double().exp()
        shares, scales = [], []
        for emitted in (emissions - peaks).exp().unbind(1):
            weights = arriving * emitted
            scales.append(weights.sum(1, keepdim=True))
            shares.append(weights / scales[-1])
            arriving = shares[-1] @ moves
        walked = (torch.cat(scales, 1).log() + peaks[..., 0]).cumsum(1)
        return (
            walked[last]
            + (torch.stack(shares, 1)[last] @ self.end_transitions.double().exp()).log()
        )

    @torch.no_grad()
    def entities(self, emissions: Tensor, mask: Tensor) -> list[list[Entity]]:
        """The best path's entities, each with the total probability of the paths that hold it."""
        emissions = emissions.double()
        paths = self.decode(emissions, mask)
        before, after, log_total = self._forward_backward(emissions, mask)
        found = []
        for row, path in enumerate(paths):
            tags = torch.tensor(path, device=emissions.device)
            at = torch.arange(len(path), device=emissions.device)
            steps = emissions[row, at, tags]
            steps[1:] += self.transitions[tags[:-1], tags[1:]]
            walked = steps.cumsum(0)
            # Any path up to an entity's first tag, this path within it, and any path after it.
            opening = (before[row, at, tags] - walked - log_total[row]).tolist()
            closing = (after[row, at, tags] + walked).tolist()
            spans, _ = from_tags([self.tags[tag] for tag in path])
            found.append(
                [
                    Entity(*e.key, score=math.exp(min(opening[e.start] + closing[e.end - 1], 0)))
                    for e in spans
                ]
            )
        return found

    @torch.no_grad()
    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Each tag's probability at each character, [B, n, tags]."""
        before, after, log_total = self._forward_backward(emissions.double(), mask)
        return (before + after - log_total[:, None, None]).exp()

    def _forward_backward(self, emissions: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Log α (with the emission at t) and log β (without), both [B, n, tags], and log Z, [B]."""
        length = emissions.size(1)
        before, after = torch.empty_like(emissions), torch.empty_like(emissions)
        before[:, 0] = self.start_transitions + emissions[:, 0]
        after[:, -1] = self.end_transitions
        moves = self.transitions.double().exp()
        for t in range(1, length):
            before[:, t] = _log_product(before[:, t - 1], moves) + emissions[:, t]
        for t in range(length - 1, 0, -1):
            leaving = _log_product(emissions[:, t] + after[:, t], moves.T)
            after[:, t - 1] = torch.where(mask[:, t, None], leaving, after[:, t])
        return before, after, (before[:, 0] + after[:, 0]).logsumexp(1)


def _log_product(logs: Tensor, matrix: Tensor) -> Tensor:
    """log(exp(logs) @ matrix), which needs far fewer exponentials than log-sum-exp."""
    peak = logs.amax(1, keepdim=True)
    return ((logs - peak).exp() @ matrix).log() + peak
