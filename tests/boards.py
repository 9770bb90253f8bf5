"""Small hosted tracks, and predictions for them."""

from dataclasses import replace

from legal_ner_core.formats.reading import read_gold
from legal_ner_core.leaderboard import submissions
from legal_ner_core.leaderboard.hosting import add_track
from tests.fiction import labelled, write_documents

GOLD = [
    labelled(f"第{n}次，[邵青|suspect]在[**路|place]窃得[<b>金</b>戒指|stolen_item]。", f"s{n}")
    for n in range(40)
]


def host(folder, name="mine", gold=GOLD, hidden=False, daily_limit=3, replacing=False):
    file = read_gold(write_documents(folder / "gold.jsonl", gold))
    return add_track(
        name, file, "a test", hidden=hidden, daily_limit=daily_limit, replacing=replacing
    )


def missing(numbers):
    """The gold, without the suspects of these documents."""
    return [replace(d, entities=d.entities[n in numbers :]) for n, d in enumerate(GOLD)]


def submit(track, name, documents=GOLD, sender=None):
    return submissions.submit(track, name, [d.entities for d in documents], sender=sender)
