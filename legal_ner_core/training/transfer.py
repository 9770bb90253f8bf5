"""Give a fresh model the weights of a trained one, whose labels and tables may be others."""

import torch
from torch import Tensor

from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.tagger import UNKNOWN, Tagger


@torch.no_grad()
def transfer(trained: Tagger, fresh: Tagger) -> None:
    """A label that both have keeps what was learned of it, and a new label starts afresh."""
    learned, weights = trained.state_dict(), fresh.state_dict()
    if unmatched := learned.keys() ^ weights.keys():
        raise LegalNerError.saying("start_other_shape", part=min(unmatched))
    for name, weight in weights.items():
        source = learned[name]
        if name.startswith(("output.", "crf.", "decoder.")):
            axes = 2 if name in ("crf.transitions", "decoder.nests") else 1
            to, of = _shared(_classes(fresh, name), _classes(trained, name), axes)
            source = source[of]
            if source.shape[axes:] == weight.shape[axes:]:
                weight[to] = source
                continue
        elif name.startswith("tables."):  # New entries follow the old, and start as unknown ones.
            source = _lengthened(source, len(weight), UNKNOWN)
        elif name == "spans.lengths":
            source = _lengthened(source, len(weight), -1)
        if source.shape != weight.shape:
            raise LegalNerError.saying("start_other_shape", part=name)
        weight.copy_(source)


def _classes(tagger: Tagger, weight: str) -> list[str]:
    """What each row of that weight stands for."""
    if isinstance(tagger, CrfTagger):
        return tagger.crf.tags
    no_entity = [""] if weight.startswith("output.") else []
    return [*no_entity, *tagger.parts.labels]


def _shared(mine: list[str], theirs: list[str], axes: int) -> list[tuple[Tensor, ...]]:
    """Where the classes that both have lie in each, as an index over that many axes."""
    both = [name for name in mine if name in theirs]
    rows = (torch.tensor([each.index(name) for name in both]).long() for each in (mine, theirs))
    return [torch.meshgrid([each] * axes, indexing="ij") for each in rows]


def _lengthened(rows: Tensor, count: int, filler: int) -> Tensor:
    return torch.cat([rows, rows[filler].expand(max(count - len(rows), 0), -1)])[:count]
