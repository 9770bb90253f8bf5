"""Group sentences of like length, so that little work goes into padding."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batches_by_length(
    items: Iterable[Item],
    length: Callable[[Item], int],
    most_characters: int,
    most_items: int | None = None,
) -> Iterator[list[Item]]:
    """Batches, shortest first, whose padded size stays within `most_characters` where it can."""
    batch: list[Item] = []
    for item in sorted(items, key=length):
        if batch and (
            (len(batch) + 1) * length(item) > most_characters or len(batch) == most_items
        ):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
