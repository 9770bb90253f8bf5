"""What the architectures share: characters in, CRF emissions out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from legal_ner_core.document import UNKNOWN_LABEL, Entity
from legal_ner_core.layers.crf import ConstrainedCRF
from legal_ner_core.models.encoder import Encoder, Pretrained
from legal_ner_core.models.settings import ModelSettings, Unit
from legal_ner_core.text.tags import tag_set, to_tags

Features = dict[str, Tensor]
UNKNOWN = 0  # Every table's first row, which also pads.


@dataclass(frozen=True)
class Parts:
    """What a model is built from, besides its settings."""

    labels: Sequence[str]
    vocabulary: Mapping[Unit, Sequence[str]]
    pretrained: Pretrained | None = None


class Tagger(nn.Module):
    """A flat tagger of normalised sentences. An architecture adds `featurize` and `forward`."""

    settings_class: ClassVar[type[ModelSettings]]

    def __init__(self, settings: ModelSettings, parts: Parts) -> None:
        super().__init__()
        self.settings, self.parts = settings, parts
        self.crf = ConstrainedCRF(tag_set(parts.labels))
        self.dropout = nn.Dropout(settings.dropout)
        self.tables = nn.ModuleDict(
            {
                unit: nn.Embedding(len(parts.vocabulary[unit]) + 1, table.width)
                for unit, table in settings.tables.items()
            }
        )
        self._rows = {
            unit: {entry: row for row, entry in enumerate(entries, 1)}
            for unit, entries in parts.vocabulary.items()
        }

    def featurize(self, sentence: str) -> Features:
        """The sentence's inputs, each with characters on its first axis."""
        raise NotImplementedError

    def forward(self, batch: Features) -> Tensor:
        """Emissions, [B, n, tags], from padded features and their "mask"."""
        raise NotImplementedError

    def rows(self, unit: Unit, entries: Sequence[str]) -> list[int]:
        return [self._rows[unit].get(entry, UNKNOWN) for entry in entries]

    def collate(self, sentences: Sequence[str]) -> Features:
        features = [
            self.featurize(sentence) | {"mask": torch.ones(len(sentence), dtype=torch.bool)}
            for sentence in sentences
        ]
        return {name: self._padded([each[name] for each in features]) for name in features[0]}

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        batch = self.collate(sentences)
        return self.tagging_loss(self(batch), batch["mask"], gold)

    def tagging_loss(
        self, emissions: Tensor, mask: Tensor, gold: Sequence[Sequence[Entity]]
    ) -> Tensor:
        ruled_out = list(map(self._ruled_out, gold, mask.sum(1).tolist()))
        return self.crf.loss(emissions, self._padded(ruled_out), mask)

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

    def _padded(self, rows: list[Tensor]) -> Tensor:
        return pad_sequence(rows, batch_first=True).to(self.crf.transitions.device)


class BertTagger(Tagger):
    """A tagger on top of a pretrained encoder."""

    def __init__(self, settings: ModelSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        assert settings.encoder and parts.pretrained
        self.encoder = Encoder(settings.encoder, parts.pretrained)

    def featurize(self, sentence: str) -> Features:
        return {"tokens": self.encoder.token_ids(sentence)}
