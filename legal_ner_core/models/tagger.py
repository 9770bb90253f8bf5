"""What the architectures share: sentences in, entities out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from legal_ner_core.document import Entity
from legal_ner_core.models.encoder import Encoder, Pretrained
from legal_ner_core.models.settings import ModelSettings, Unit

Features = dict[str, Tensor]
UNKNOWN = 0  # Every table's first row, which also pads.


@dataclass(frozen=True)
class Parts:
    """What a model is built from, besides its settings."""

    labels: Sequence[str]
    vocabulary: Mapping[Unit, Sequence[str]]
    pretrained: Pretrained | None = None


class Tagger(nn.Module):
    """A model of normalised sentences."""

    settings_class: ClassVar[type[ModelSettings]]
    finds_nested: ClassVar[bool] = False
    settles_roles: ClassVar[bool] = False  # From the whole document, where it has roles to give.

    def __init__(self, settings: ModelSettings, parts: Parts) -> None:
        super().__init__()
        self.settings, self.parts = settings, parts
        self.add_decoder()  # First, since a resumed run finds its parameters by their order.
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

    def add_decoder(self) -> None:
        """The part that turns what `forward` gives into entities, and into a loss."""
        raise NotImplementedError

    def featurize(self, sentence: str) -> Features:
        """The sentence's inputs, each with characters on its first axis."""
        raise NotImplementedError

    def forward(self, batch: Features) -> Tensor:
        """The decoder's input, [B, n, ...], from padded features and their "mask"."""
        raise NotImplementedError

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        raise NotImplementedError

    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        raise NotImplementedError

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def rows(self, unit: Unit, entries: Sequence[str]) -> list[int]:
        return [self._rows[unit].get(entry, UNKNOWN) for entry in entries]

    def collate(self, sentences: Sequence[str]) -> Features:
        features = [
            self.featurize(sentence) | {"mask": torch.ones(len(sentence), dtype=torch.bool)}
            for sentence in sentences
        ]
        return {name: self.padded([each[name] for each in features]) for name in features[0]}

    def padded(self, rows: list[Tensor]) -> Tensor:
        return pad_sequence(rows, batch_first=True).to(self.device)


class BertTagger(Tagger):
    """A tagger on top of a pretrained encoder."""

    def __init__(self, settings: ModelSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        assert settings.encoder and parts.pretrained
        self.encoder = Encoder(settings.encoder, parts.pretrained)

    def featurize(self, sentence: str) -> Features:
        return {"tokens": self.encoder.token_ids(sentence)}
