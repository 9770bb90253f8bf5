"""CaseNER-shared: a small head on BERT's first layers, which are frozen and so serve any head."""

from collections.abc import Sequence

import torch
from torch import Tensor

from legal_ner_core.document import Entity
from legal_ner_core.models.edge_tagger import EdgeTagger, EdgeTaggerSettings
from legal_ner_core.models.inference import Encoded, Head
from legal_ner_core.models.settings import FrozenEncoderSettings
from legal_ner_core.models.tagger import BertTagger, Features, Parts


class CasenerSharedSettings(EdgeTaggerSettings):
    encoder: FrozenEncoderSettings


class CasenerShared(BertTagger, EdgeTagger, Head):
    """The encoder's states are its features, so they can be computed once and kept."""

    settings_class = CasenerSharedSettings
    settings: CasenerSharedSettings

    def __init__(self, settings: CasenerSharedSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        self.add_head(settings, self.encoder.width)
        self.kept: dict[str, Tensor] = {}  # Only training keeps any.

    def shares_encoder_with(self, other: object) -> bool:
        return isinstance(other, CasenerShared) and self.encoder.gives_the_states_of(other.encoder)

    @torch.no_grad()
    def encode(self, sentences: Sequence[str]) -> Encoded:
        if self.kept.keys() >= set(sentences):
            return self.kept
        batch = super().collate(sentences)
        states = self.encoder(batch["tokens"], batch["mask"])
        return {text: row[: len(text)] for text, row in zip(sentences, states, strict=True)}

    @torch.no_grad()
    def predict_encoded(self, sentences: Sequence[str], encoded: Encoded) -> list[list[Entity]]:
        return self.decoder.entities(self(self._batch(sentences, encoded)))

    def collate(self, sentences: Sequence[str]) -> Features:
        return self._batch(sentences, self.encode(sentences))

    def _batch(self, sentences: Sequence[str], encoded: Encoded) -> Features:
        return {
            "states": self.padded([encoded[sentence] for sentence in sentences]),
            "mask": self.padded([torch.ones(len(each), dtype=torch.bool) for each in sentences]),
        }

    def inputs(self, batch: Features) -> Tensor:
        return batch["states"]
