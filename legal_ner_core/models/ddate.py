"""DDATE: a distance- and direction-aware Transformer, within words and over the sentence."""

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.layers.context import Context, context_blocks
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.settings import Even, ModelSettings, Share
from legal_ner_core.models.tagger import UNKNOWN, Features, Parts
from legal_ner_core.text.words import LONGEST_WORD, bigrams, segment

_PLACE_WIDTH = 8


class DdateSettings(ModelSettings):
    needed_tables = ("characters", "bigrams", "words")

    encoder: None = None
    context: Context = "relative"  # Any other makes a baseline, in words and sentence alike.
    layers: PositiveInt
    heads: PositiveInt
    head_width: Even
    in_word_heads: PositiveInt
    in_word_head_width: Even
    inner_dropout: Share
    input_dropout: Share
    unknown_share: Share  # Of table look-ups hidden in training, so unseen text is no surprise.


class Ddate(CrfTagger):
    """A character's input is its own vector, its bigram's, its word's, the pooled encoding of its
    word's characters, and its place in that word."""

    settings_class = DdateSettings
    settings: DdateSettings

    def __init__(self, settings: DdateSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        width = settings.heads * settings.head_width
        word_width = settings.in_word_heads * settings.in_word_head_width
        self.in_word_input = nn.Linear(settings.tables["characters"].width, word_width)
        context, dropout = settings.context, settings.inner_dropout
        self.in_word = context_blocks(context, 1, word_width, settings.in_word_heads, dropout)[0]
        self.places = nn.Embedding(4, _PLACE_WIDTH)
        self.input_dropout = nn.Dropout(settings.input_dropout)
        table_width = sum(table.width for table in settings.tables.values())
        self.input = nn.Linear(table_width + word_width + _PLACE_WIDTH, width)
        self.input_norm = nn.LayerNorm(width)
        self.blocks = nn.ModuleList(
            context_blocks(context, settings.layers, width, settings.heads, dropout)
        )
        self.output = nn.Linear(width, self.crf.num_tags)

    def featurize(self, sentence: str) -> Features:
        spelt = [(word, index) for word in segment(sentence) for index in range(len(word))]
        features = {
            "characters": self.rows("characters", sentence),
            "bigrams": self.rows("bigrams", bigrams(sentence)),
            "words": self.rows("words", [word for word, _ in spelt]),
            "index_in_word": [index for _, index in spelt],
            # Inside, first, last, or both first and last.
            "place": [(index == 0) + 2 * (index == len(word) - 1) for word, index in spelt],
        }
        return {name: torch.tensor(values) for name, values in features.items()}

    def forward(self, batch: Features) -> Tensor:
        mask = batch["mask"]
        vectors = {unit: self._look_up(unit, batch[unit]) for unit in sorted(self.tables)}
        spelling = self._encode_words(vectors["characters"], batch["index_in_word"], mask)
        inputs = torch.cat([*vectors.values(), spelling, self.places(batch["place"])], 2)
        states = self.input_norm(self.input(self.input_dropout(inputs)))
        for block in self.blocks:
            states = block(states, mask)
        return self.output(self.dropout(states))

    def _look_up(self, unit: str, rows: Tensor) -> Tensor:
        if self.training:
            hidden = torch.rand(rows.shape, device=rows.device) < self.settings.unknown_share
            rows = rows.masked_fill(hidden, UNKNOWN)
        return self.tables[unit](rows)

    def _encode_words(self, characters: Tensor, index_in_word: Tensor, mask: Tensor) -> Tensor:
        """Give each character the max-pooled encoding of its word: [B, n, in] -> [B, n, out]."""
        flat, index = self.in_word_input(characters[mask]), index_in_word[mask]
        word = (index == 0).cumsum(0) - 1
        spelt = flat.new_zeros(int(word[-1]) + 1, LONGEST_WORD, flat.size(1))
        spelt[word, index] = flat
        filled = mask.new_zeros(spelt.shape[:2])
        filled[word, index] = True
        pooled = self.in_word(spelt, filled).masked_fill(~filled[..., None], -torch.inf).amax(1)
        encoded = pooled.new_zeros(*mask.shape, pooled.size(1))
        encoded[mask] = nn.functional.embedding(word, pooled)
        return encoded
