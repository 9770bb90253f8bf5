"""CaseNER: BERT and a classifier of spans, so that entities may nest."""

from collections.abc import Sequence

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.document import Entity
from legal_ner_core.layers.bidirectional import bilstm
from legal_ner_core.layers.span_decoder import NO_ENTITY
from legal_ner_core.layers.span_encoder import SpanEncoder, at_last
from legal_ner_core.models.settings import EncoderSettings, ModelSettings, Share
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.models.tagger import BertTagger, Features, Parts

_HEAD_START = 8.0  # For "no entity", which is right for all but about one span in 400.


class CasenerSettings(ModelSettings):
    encoder: EncoderSettings
    span_width: PositiveInt
    longest_entity: PositiveInt  # In characters.
    lstm_width: PositiveInt | None = None  # In each direction. Its states go beside BERT's.
    boundary_smoothing: Share | None = None


class Casener(BertTagger, SpanTagger):
    settings_class = CasenerSettings
    settings: CasenerSettings

    def __init__(self, settings: CasenerSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        width = self.encoder.width
        self.lstm = bilstm(width, settings.lstm_width) if settings.lstm_width else None
        width += 2 * (settings.lstm_width or 0)
        self.spans = SpanEncoder(width, settings.span_width, settings.longest_entity)
        self.output = nn.Linear(settings.span_width, 1 + len(parts.labels))
        nn.init.constant_(self.output.bias[NO_ENTITY], _HEAD_START)

    def forward(self, batch: Features) -> Tensor:
        """The decoder's logits. A span that runs past its sentence is certainly no entity."""
        states = self.dropout(self.encoder(batch["tokens"], batch["mask"]))
        if self.lstm:
            states = torch.cat([states, self.lstm(states, batch["mask"])], 2)
        # A whole batch's span vectors would overflow a CPU's cache, and take three times as long.
        parts = states.split(1) if states.is_cpu else [states]
        logits = torch.cat([self.output(self.spans(part)) for part in parts]).float()
        within = at_last(batch["mask"][..., None], self.spans.longest)
        return logits.where(within, self.decoder.nothing(logits))

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        for entities in gold:
            self.decoder.learn_nesting(entities)
        batch = self.collate(sentences)
        smoothing = self.settings.boundary_smoothing
        return self.decoder.loss(self(batch), gold, smoothing) / batch["mask"].sum()
