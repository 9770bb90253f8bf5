"""A bootstrap over blocks, because the sentences of one case are not independent."""

from collections.abc import Sequence

import numpy as np

from legal_ner_core.evaluation.scores import Counts

RESAMPLES = 2000
_SEED = 0  # The same predictions always get the same interval.


def f1_interval(blocks: Sequence[Counts]) -> tuple[float, float] | None:
    """The central 95% of F1 over resampled blocks. A single block tells nothing of the spread."""
    if len(blocks) < 2:
        return None
    # Sorted, so that the order of a file's lines cannot change the result.
    table = np.array(sorted((2 * b.correct, 2 * b.correct + b.spurious + b.missed) for b in blocks))
    random = np.random.default_rng(_SEED)
    totals = np.array(
        [table[random.integers(len(table), size=len(table))].sum(0) for _ in range(RESAMPLES)]
    )
    low, high = np.percentile(100 * totals[:, 0] / np.maximum(totals[:, 1], 1), [2.5, 97.5])
    return float(low), float(high)
