"""How often one may submit: by the day on a hidden track, and by the hour to a shared app."""

import math
import sqlite3
import time

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.leaderboard.checks import folded
from legal_ner_core.leaderboard.tracks import Track

_HOUR, _DAY = 3600, 24 * 3600


def spend_attempt(
    database: sqlite3.Connection, track: Track, name: str, sender: str | None
) -> None:
    """`sender` is the address of a visitor to a shared app. It is kept for a day."""
    now = time.time()
    attempt = {"track": track.name, "name": folded(name), "sender": sender, "at": now}
    database.execute("DELETE FROM attempts WHERE at <= ?", [now - _DAY])
    if track.manifest.hidden:
        most = track.manifest.daily_limit
        today = database.execute(
            "SELECT at FROM attempts WHERE track = :track AND (name = :name OR sender = :sender)",
            attempt,
        )
        if wait := _minutes_to_wait([at + _DAY - now for (at,) in today], most):
            hours, minutes = divmod(wait, 60)
            raise LegalNerError.saying(
                "daily_limit_reached", most=most, hours=hours, minutes=minutes
            )
    if sender:
        most = limits.UPLOADS_PER_HOUR.most
        sent = database.execute("SELECT at FROM attempts WHERE sender = :sender", attempt)
        if wait := _minutes_to_wait([at + _HOUR - now for (at,) in sent], most):
            raise LegalNerError.saying("hourly_limit_reached", most=most, minutes=wait)
    database.execute("INSERT INTO attempts VALUES (:track, :name, :sender, :at)", attempt)


def _minutes_to_wait(seconds_until_lapse: list[float], most: int) -> int:
    """Until fewer than `most` attempts still count."""
    waits = [_HOUR, *sorted(seconds_until_lapse, reverse=True)]  # A limit of 0 always waits.
    return max(0, math.ceil(waits[most] / 60)) if most < len(waits) else 0
