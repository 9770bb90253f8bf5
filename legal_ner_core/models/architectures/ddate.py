"""DDATE: a distance- and direction-aware Transformer, within words and over the sentence."""

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.layers.context import Context, context_blocks
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.settings import Even
from legal_ner_core.models.table_tagger import PLACE_WIDTH, PLACES, TableTagger, TableTaggerSettings
from legal_ner_core.models.tagger import Features, Parts
from legal_ner_core.text.words import LONGEST_WORD


class DdateSettings(TableTaggerSettings):
    context: Context = "relative"  # Any other makes a baseline, in words and sentence alike.
    layers: PositiveInt
    heads: PositiveInt
    head_width: Even
    in_word_heads: PositiveInt
    in_word_head_width: Even


class Ddate(TableTagger, CrfTagger):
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
        self.places = nn.Embedding(PLACES, PLACE_WIDTH)
        self.input_dropout = nn.Dropout(settings.input_dropout)
        table_width = sum(table.width for table in settings.tables.values())
        self.input = nn.Linear(table_width + word_width + PLACE_WIDTH, width)
        self.input_norm = nn.LayerNorm(width)
        self.blocks = nn.ModuleList(
            context_blocks(context, settings.layers, width, settings.heads, dropout)
        )
        self.output = nn.Linear(width, self.crf.num_tags)

    def forward(self, batch: Features) -> Tensor:
        mask = batch["mask"]
        vectors = self.look_up(batch)
        spelling = self._encode_words(vectors["characters"], batch["index_in_word"], mask)
        inputs = torch.cat([*vectors.values(), spelling, self.places(batch["place"])], 2)
        states = self.input_norm(self.input(self.input_dropout(inputs)))
        for block in self.blocks:
            states = block(states, mask)
        return self.output(self.dropout(states))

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
