"""From a label distribution for every span to entities, which may nest."""

import math
from collections.abc import Sequence
from itertools import permutations

import torch
from torch import Tensor, nn

from legal_ner_core.document import UNKNOWN_LABEL, Entity, holds, in_reading_order

NO_ENTITY = 0
_IGNORED = -100
# Of a label to NO_ENTITY. At even odds, an entity torn between two boundaries would get neither.
_LEAST_ODDS = 2 / 3


class SpanDecoder(nn.Module):
    """Greedy decoding, after Yu et al. (2020), "Named entity recognition as dependency parsing".

    Spans are taken likeliest first. One is passed over if it crosses a taken span, or nests with
    one in a way that the training labels never did: a victim may lie in a place, not in a victim.

    Logits are [B, start n, length - 1, 1 + labels], with NO_ENTITY first.
    """

    nests: Tensor  # [outer label, inner label]

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.register_buffer("nests", torch.zeros(len(labels), len(labels), dtype=torch.bool))

    @staticmethod
    def nothing(like: Tensor) -> Tensor:
        """The logits of one span that is certainly no entity."""
        certain = like.new_full(like.shape[-1:], -torch.inf)
        certain[NO_ENTITY] = 0
        return certain

    def learn_nesting(self, entities: Sequence[Entity]) -> None:
        for outer, inner in permutations((e for e in entities if e.label != UNKNOWN_LABEL), 2):
            if holds(outer, inner):
                self.nests[self._pair(outer, inner)] = True

    def loss(
        self, logits: Tensor, gold: Sequence[Sequence[Entity]], smoothing: float | None = None
    ) -> Tensor:
        """Summed cross-entropy, except over spans that touch text whose label is unknown."""
        size, length, longest, _ = logits.shape
        targets = torch.full((size, length, longest), NO_ENTITY)
        starts = torch.arange(length)[:, None]
        lasts = starts + torch.arange(longest)
        for row, entities in enumerate(gold):
            for entity in sorted(entities, key=lambda e: e.label != UNKNOWN_LABEL):
                start, end, label = entity.key
                if label == UNKNOWN_LABEL:
                    targets[row, (starts < end) & (lasts >= start)] = _IGNORED
                elif end - start <= longest:
                    targets[row, start, end - start - 1] = 1 + self.labels.index(label)
        targets = targets.to(logits.device)
        loss = nn.functional.cross_entropy(
            logits.flatten(0, 2), targets.flatten(), ignore_index=_IGNORED, reduction="sum"
        )
        return loss + smoothing * _lead_over_neighbours(logits, targets) if smoothing else loss

    def entities(self, logits: Tensor) -> list[list[Entity]]:
        found = []
        for candidates in self._candidates(logits):
            taken: list[Entity] = []
            for entity in sorted(candidates, key=lambda e: -(e.score or 0)):
                if all(self._agree(entity, other) for other in taken):
                    taken.append(entity)
            found.append(in_reading_order(taken))
        return found

    def _candidates(self, logits: Tensor) -> list[list[Entity]]:
        """Each sentence's spans that have a likely enough label."""
        named = logits[..., 1:].amax(3) > logits[..., NO_ENTITY] + math.log(_LEAST_ODDS)
        scores, labels = logits[named].softmax(1)[:, 1:].max(1)
        candidates: list[list[Entity]] = [[] for _ in logits]
        for (row, start, further), number, score in zip(
            named.nonzero().tolist(), labels.tolist(), scores.tolist(), strict=True
        ):
            label = self.labels[number]
            candidates[row].append(Entity(start, start + further + 1, label, score=score))
        return candidates

    def _agree(self, one: Entity, other: Entity) -> bool:
        if one.end <= other.start or other.end <= one.start:
            return True
        outer, inner = in_reading_order([one, other])
        return holds(outer, inner) and bool(self.nests[self._pair(outer, inner)])

    def _pair(self, outer: Entity, inner: Entity) -> tuple[int, int]:
        return self.labels.index(outer.label), self.labels.index(inner.label)


def _lead_over_neighbours(logits: Tensor, targets: Tensor) -> Tensor:
    """Zhu and Li (2022), "Boundary smoothing for named entity recognition".

    An entity gives a share of its target to the four spans that differ by one character. That adds
    to the cross-entropy the share times its mean lead over them in log odds, which this sums.
    """
    row, start, further = (targets > NO_ENTITY).nonzero().T[..., None]
    label = targets[row, start, further]
    near = row, start + start.new_tensor([-1, 1, 0, 0]), further + start.new_tensor([1, -1, -1, 1])
    # One step off either end of an axis lands in the padding.
    free = nn.functional.pad((targets == NO_ENTITY) & logits[..., -1].isfinite(), (0, 1, 0, 1))
    odds = nn.functional.pad(logits - logits[..., NO_ENTITY, None], (0, 0, 0, 1, 0, 1))
    leads = odds[row, start, further, label] - odds[*near, label]
    return leads[free[near]].sum() / 4
