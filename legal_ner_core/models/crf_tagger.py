"""What the papers' models share: one tag for each character, chosen by a CRF."""

from collections.abc import Sequence

import torch
from torch import Tensor

from legal_ner_core.document import UNKNOWN_LABEL, Entity
from legal_ner_core.layers.crf import ConstrainedCRF
from legal_ner_core.models.tagger import Tagger
from legal_ner_core.text.tags import tag_set, to_tags


class CrfTagger(Tagger):
    """Its `forward` gives emissions, [B, n, tags]."""

    def add_decoder(self) -> None:
        self.crf = ConstrainedCRF(tag_set(self.parts.labels))

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        batch = self.collate(sentences)
        return self.tagging_loss(self(batch), batch["mask"], gold)

    def tagging_loss(
        self, emissions: Tensor, mask: Tensor, gold: Sequence[Sequence[Entity]]
    ) -> Tensor:
        ruled_out = list(map(self._ruled_out, gold, mask.sum(1).tolist()))
        return self.crf.loss(emissions, self.padded(ruled_out), mask)

    @torch.no_grad()
    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        batch = self.collate(sentences)
        return self.crf.entities(self(batch), batch["mask"])

    def _ruled_out(self, entities: Sequence[Entity], length: int) -> Tensor:
        """[n, tags]: all but the labelled tag, and none where the label is unknown."""
        labelled = [
            -1 if tag[2:] == UNKNOWN_LABEL else self.crf.tags.index(tag)
            for tag in to_tags(entities, length)
        ]
        column = torch.tensor(labelled)[:, None]
        return (column >= 0) & (column != torch.arange(self.crf.num_tags))
