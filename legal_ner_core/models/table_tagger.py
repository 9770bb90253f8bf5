"""What the models without BERT share: vectors of characters, bigrams and words."""

import torch
from torch import Tensor

from legal_ner_core.models.settings import ModelSettings, Share, Unit
from legal_ner_core.models.tagger import UNKNOWN, Features, Tagger
from legal_ner_core.text.words import bigrams, segment

PLACES, PLACE_WIDTH = 4, 8  # In a word: inside, first, last, or both first and last.


class TableTaggerSettings(ModelSettings):
    needed_tables = ("characters", "bigrams", "words")

    encoder: None = None
    inner_dropout: Share
    input_dropout: Share
    unknown_share: Share  # Of table look-ups hidden in training, so unseen text is no surprise.


class TableTagger(Tagger):
    settings: TableTaggerSettings

    def featurize(self, sentence: str) -> Features:
        spelt = [(word, index) for word in segment(sentence) for index in range(len(word))]
        features = {
            "characters": self.rows("characters", sentence),
            "bigrams": self.rows("bigrams", bigrams(sentence)),
            "words": self.rows("words", [word for word, _ in spelt]),
            "index_in_word": [index for _, index in spelt],
            "place": [(index == 0) + 2 * (index == len(word) - 1) for word, index in spelt],
        }
        return {name: torch.tensor(values) for name, values in features.items()}

    def look_up(self, batch: Features) -> dict[str, Tensor]:
        return {unit: self._vectors(unit, batch[unit]) for unit in sorted(self.settings.tables)}

    def _vectors(self, unit: Unit, rows: Tensor) -> Tensor:
        if self.training:
            own = self.settings.tables[unit].unknown_share
            share = self.settings.unknown_share if own is None else own
            hidden = torch.rand(rows.shape, device=rows.device) < share
            rows = rows.masked_fill(hidden, UNKNOWN)
        return self.tables[unit](rows)
