"""Visitors' readings take turns, the cheapest first. It knows nothing of Streamlit."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# A reading lets newer and cheaper ones go first, for at most this many times its own length.
PATIENCE = 20
# A model takes all cores, so a reading starts beside another only if it is this much cheaper.
OVERTAKING_RATIO = 4


@dataclass(frozen=True, eq=False)
class _Reading:
    seconds: float
    due: float


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[_Reading] = []
        self._running: list[_Reading] = []

    @contextmanager
    def take(self, seconds: float, asked_at: float | None = None) -> Iterator[None]:
        """`seconds` is a guess at the work, which was asked for at that `time.monotonic`."""
        reading = _Reading(seconds, (asked_at or time.monotonic()) + PATIENCE * seconds)
        with self._changed:
            self._waiting.append(reading)
            self._changed.wait_for(lambda: self._next() is reading)
            self._waiting.remove(reading)
            self._running.append(reading)
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(reading)
                self._changed.notify_all()

    def _next(self) -> _Reading | None:
        room = min((each.seconds for each in self._running), default=float("inf"))
        fitting = (each for each in self._waiting if each.seconds * OVERTAKING_RATIO < room)
        return min(fitting, key=lambda each: each.due, default=None)
