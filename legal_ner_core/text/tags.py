"""Between spans and one tag per character. Models use BIOES; files may use other schemes."""

from collections.abc import Iterable, Sequence

from legal_ner_core.document import Entity

OUTSIDE = "O"


def tag_set(labels: Iterable[str]) -> list[str]:
    return [OUTSIDE] + [f"{prefix}-{label}" for label in labels for prefix in "BIES"]


def may_follow(previous: str, tag: str) -> bool:
    """Whether BIOES allows the pair. The edges of a sentence behave like "O"."""
    if previous[0] in "BI":
        return tag[0] in "IE" and tag[2:] == previous[2:]
    return tag[0] in "OBS"


def to_tags(flat_entities: Iterable[Entity], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for entity in flat_entities:
        size = entity.end - entity.start
        prefixes = "S" if size == 1 else "B" + "I" * (size - 2) + "E"
        tags[entity.start : entity.end] = [f"{prefix}-{entity.label}" for prefix in prefixes]
    return tags


def from_tags(tags: Sequence[str], *, marks_ends: bool = True) -> tuple[list[Entity], int]:
    """The entities, and the number of ill-formed runs, which are not entities.

    With `marks_ends` (BIOES, BMES) an entity must close with E; without (BIO, IOBS) it need not.
    """
    entities, ill_formed = [], 0
    for start, end in _runs(tags):
        run = tags[start:end]
        opens = run[0][0] in "BS"
        closes = run[-1][0] in "ES" or not marks_ends
        if opens and closes:
            entities.append(Entity(start, end, run[0][2:]))
        else:
            ill_formed += 1
    return entities, ill_formed


def _runs(tags: Sequence[str]) -> Iterable[tuple[int, int]]:
    """Stretches of tags of one label, each continuing the one before."""
    start = 0
    for end, tag in enumerate(tags, 1):
        following = tags[end] if end < len(tags) else OUTSIDE
        if tag[0] in "BIM" and following[0] in "IME" and following[2:] == tag[2:]:
            continue
        if tag != OUTSIDE:
            yield start, end
        start = end
