"""A bootstrap over blocks, because the sentences of one case are not independent, and over runs."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
Blocks = Sequence[tuple[int, int]]  # The numerator and the denominator of each block's F1.

RESAMPLES = 2000
_TAIL = RESAMPLES // 40  # Left out on each side of a 95% interval.
_AT_ONCE = 100  # Bounds the memory that a corpus of many blocks takes.
_SEED = 0  # Every system meets the same resamples, alone or among others.


def resampled_f1(*systems: Sequence[Blocks]) -> NDArray[np.float64]:
    """[systems, resamples], for systems that each have one run or more."""
    ordered = [sorted(map(tuple, runs)) for runs in systems]  # The order of runs must not matter.
    f1 = _over_blocks([run for runs in ordered for run in runs])
    by_system = np.split(f1, np.cumsum([len(runs) for runs in ordered])[:-1])
    return np.array([_over_runs(*pair) for pair in zip(by_system, ordered, strict=True)])


def _over_runs(f1: NDArray[np.float64], runs: Sequence[Blocks]) -> NDArray[np.float64]:
    """The mean of n - 1 of the n runs, drawn with replacement: n draws would understate the
    variance by a factor of (n - 1) / n. The runs seed their own draws, since one system's runs
    are not paired with another's."""
    random = np.random.default_rng(zlib.crc32(np.array(runs, "<i8").tobytes()))
    drawn = random.integers(len(runs), size=(max(len(runs) - 1, 1), RESAMPLES))
    return np.take_along_axis(f1, drawn, 0).mean(0)


def _over_blocks(runs: Sequence[Blocks]) -> NDArray[np.float64]:
    table = np.array(runs, np.float64)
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
