"""A bootstrap over blocks, because the sentences of one case are not independent."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from legal_ner_core.evaluation.scores import Counts

Interval = tuple[float, float]

RESAMPLES = 2000
_SEED = 0  # The same predictions always get the same interval.


def f1_interval(blocks: Sequence[Counts]) -> Interval | None:
    """The central 95% of F1 over resampled blocks. A single block tells nothing of the spread."""
    return _central(_resampled_f1(blocks)[:, 0]) if len(blocks) > 1 else None


def gap_interval(first: Sequence[Counts], second: Sequence[Counts]) -> Interval | None:
    """The same for the first system's F1 less the second's, both scored on the same resamples."""
    if len(first) < 2:
        return None
    f1 = _resampled_f1(first, second)
    return _central(f1[:, 0] - f1[:, 1])


def _resampled_f1(*systems: Sequence[Counts]) -> NDArray[np.float64]:
    """[resamples, systems]"""
    fractions = [
        [(2 * b.correct, 2 * b.correct + b.spurious + b.missed) for b in s] for s in systems
    ]
    # Sorted, so that the order of a file's lines cannot change the result.
    table = np.array(sorted(zip(*fractions, strict=True)))
    random = np.random.default_rng(_SEED)
    totals = np.array(
        [table[random.integers(len(table), size=len(table))].sum(0) for _ in range(RESAMPLES)]
    )
    return 100 * totals[..., 0] / np.maximum(totals[..., 1], 1)


def _central(values: NDArray[np.float64]) -> Interval:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
