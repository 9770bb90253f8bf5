"""A table of characters that starts from an encoder's embeddings.

It then has a telling vector even for a character that the training text seldom or never shows.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import torch
from torch import Tensor

from legal_ner_core.models.settings import EncoderSource, TableSettings
from legal_ner_core.models.storage import pretrained
from legal_ner_core.text.normalize import fold


def characters_of_encoder(
    source: EncoderSource, table: TableSettings, sentences: Sequence[str]
) -> tuple[list[str], Tensor]:
    """Those of the text first, then the other common ones, along their principal components."""
    base = pretrained.load(pretrained.locate(source)[0], torch.device("cpu"))
    used = (character for character, _ in Counter(chain(*sentences)).most_common())
    common = (t for t in base.tokens if len(t) == 1 and t.encode("gb2312", "ignore"))
    known = (c for c in dict.fromkeys(chain(used, common)) if c in base.ids and fold(c) == c)
    entries = list(known)[: table.entries]
    vectors = base.bert.embeddings.word_embeddings.weight[[base.ids[entry] for entry in entries]]
    vectors = torch.nn.functional.normalize(vectors - vectors.mean(0))
    vectors = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[: table.width].T
    # A narrow encoder's are repeated: columns of zeros would make the checkpoint look damaged.
    vectors = vectors[:, torch.arange(table.width) % vectors.size(1)]
    return entries, vectors / vectors.square().mean(1, keepdim=True).sqrt()
