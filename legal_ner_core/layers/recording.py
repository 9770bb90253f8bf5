"""Let a caller see values from inside one forward pass.

Hooks would do, but they belong to a module, and threads share modules. A context variable belongs
to the thread that set it, and costs an ordinary pass one look-up for each value.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from torch import Tensor

Recording = dict[str, list[Tensor]]  # Each name's values, in the order they were computed.

_current: ContextVar[Recording | None] = ContextVar("recording", default=None)


def record(**values: Tensor) -> None:
    if (recorded := _current.get()) is not None:
        for name, value in values.items():
            recorded[name].append(value)


@contextmanager
def recording() -> Iterator[Recording]:
    recorded: Recording = defaultdict(list)
    token = _current.set(recorded)
    try:
        yield recorded
    finally:
        _current.reset(token)
