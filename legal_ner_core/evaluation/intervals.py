"""A bootstrap over blocks, because the sentences of one case are not independent."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
Blocks = Sequence[tuple[int, int]]  # The numerator and the denominator of each block's F1.

RESAMPLES = 2000
_TAIL = RESAMPLES // 40  # Left out on each side of a 95% interval.
_AT_ONCE = 100  # Bounds the memory that a corpus of many blocks takes.
_SEED = 0  # Every system meets the same resamples, alone or among others.


def resampled_f1(*systems: Blocks) -> NDArray[np.float64]:
    """[systems, resamples]"""
    table = np.array(systems, np.float64)
    size = table.shape[1]
    random = np.random.default_rng(_SEED)
    draws = (
        random.multinomial(size, np.full(size, 1 / size), _AT_ONCE)
        for _ in range(RESAMPLES // _AT_ONCE)
    )
    totals = np.concatenate([np.tensordot(table, times, (1, 1)) for times in draws], 2)
    return 100 * totals[:, 0] / np.maximum(totals[:, 1], 1)


def central(values: NDArray[np.float64]) -> Interval:
    """The central 95% of one value over the resamples."""
    ordered = np.sort(values)
    return float(ordered[_TAIL]), float(ordered[-1 - _TAIL])


def count_better(resampled: NDArray[np.float64]) -> list[int]:
    """For each system, how many others lead it by a gap whose interval lies above zero."""
    return [int(((resampled <= own).sum(1) <= _TAIL).sum()) for own in resampled]
