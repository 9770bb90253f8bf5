"""SBENER: BERT with a gated lexicon adapter, a boundary pointer and a CRF."""

from collections.abc import Sequence

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn

from legal_ner_core.document import UNKNOWN_LABEL, Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.layers.boundary_pointer import BoundaryPointer
from legal_ner_core.layers.lexicon_adapter import LexiconAdapter
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.settings import EncoderSettings, Even, ModelSettings
from legal_ner_core.models.tagger import UNKNOWN, BertTagger, Features, Parts
from legal_ner_core.text.words import WordMatcher

WORDS_PER_CHARACTER = 5


class SbenerSettings(ModelSettings):
    needed_tables = ("words",)

    encoder: EncoderSettings
    fusion_layer: PositiveInt  # The adapter follows this layer, counted from 1.
    gate: bool
    pointer: bool
    pointer_width: Even
    pointer_loss_weight: NonNegativeFloat
    pointer_start_weight: PositiveFloat  # In that loss; a character that starts nothing has 1.


class Sbener(BertTagger, CrfTagger):
    settings_class = SbenerSettings
    settings: SbenerSettings

    def __init__(self, settings: SbenerSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        width, depth = self.encoder.width, self.encoder.depth
        if settings.fusion_layer > depth:
            raise LegalNerError(f"The encoder has {depth} layers. Lower model.fusion_layer.")
        self.matcher = WordMatcher(parts.vocabulary["words"])
        # Frozen, so that words which the labelled text lacks stay beside their neighbours.
        self.tables.requires_grad_(False)
        self.adapter = LexiconAdapter(width, settings.tables["words"].width, settings.gate)
        self.pointer = BoundaryPointer(width, settings.pointer_width) if settings.pointer else None
        self.output = nn.Linear(width, self.crf.num_tags)

    def words_at(self, sentence: str) -> list[list[str]]:
        return self.matcher.covering(sentence, WORDS_PER_CHARACTER)

    def featurize(self, sentence: str) -> Features:
        words = [
            self.rows("words", covering) + [UNKNOWN] * (WORDS_PER_CHARACTER - len(covering))
            for covering in self.words_at(sentence)
        ]
        return super().featurize(sentence) | {"words": torch.tensor(words)}

    def forward(self, batch: Features) -> Tensor:
        return self.emissions_and_ends(batch)[0]

    def emissions_and_ends(self, batch: Features) -> tuple[Tensor, Tensor | None]:
        """The emissions, and the pointer's log p(end | start) if there is a pointer."""
        words = nn.functional.pad(batch["words"], (0, 0, 1, 1))  # None for [CLS] and [SEP].

        def fuse(states: Tensor) -> Tensor:
            return self.adapter(states, words, self.tables["words"].weight)

        states = self.encoder(batch["tokens"], batch["mask"], {self.settings.fusion_layer: fuse})
        states = self.dropout(states)
        if self.pointer is None:
            return self.output(states), None
        boundaries, log_ends = self.pointer(states, batch["mask"])
        return self.output(states + boundaries), log_ends

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        """The paper has only the CRF's loss, under which nothing makes the pointer point."""
        batch = self.collate(sentences)
        mask = batch["mask"]
        emissions, log_ends = self.emissions_and_ends(batch)
        loss = self.tagging_loss(emissions, mask, gold)
        if log_ends is None:
            return loss
        ends = torch.full(mask.shape, mask.size(1))  # The sentinel's column.
        weights = torch.ones(mask.shape)
        for row, entities in enumerate(gold):
            for entity in entities:
                if entity.label == UNKNOWN_LABEL:
                    weights[row, entity.start : entity.end] = 0
                else:
                    ends[row, entity.start] = entity.end - 1
                    weights[row, entity.start] = self.settings.pointer_start_weight
        at_gold = log_ends.gather(2, ends.to(mask.device)[..., None])[..., 0]
        pointing = -(at_gold * weights.to(mask.device))[mask].mean()
        return loss + self.settings.pointer_loss_weight * pointing
