"""CaseNER: BERT and a classifier of spans, so that entities may nest."""

from collections.abc import Sequence

from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.document import Entity
from legal_ner_core.layers.span_decoder import NO_ENTITY
from legal_ner_core.layers.span_encoder import SpanEncoder, at_last
from legal_ner_core.models.settings import EncoderSettings, ModelSettings
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.models.tagger import BertTagger, Features, Parts

_HEAD_START = 8.0  # For "no entity", which is right for all but about one span in 400.


class CasenerSettings(ModelSettings):
    encoder: EncoderSettings
    span_width: PositiveInt
    longest_entity: PositiveInt  # In characters.


class Casener(BertTagger, SpanTagger):
    settings_class = CasenerSettings
    settings: CasenerSettings

    def __init__(self, settings: CasenerSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        self.spans = SpanEncoder(self.encoder.width, settings.span_width, settings.longest_entity)
        self.output = nn.Linear(settings.span_width, 1 + len(parts.labels))
        nn.init.constant_(self.output.bias[NO_ENTITY], _HEAD_START)

    def forward(self, batch: Features) -> Tensor:
        """The decoder's logits. A span that runs past its sentence is certainly no entity."""
        states = self.dropout(self.encoder(batch["tokens"], batch["mask"]))
        logits = self.output(self.spans(states)).float()
        within = at_last(batch["mask"][..., None], self.spans.longest)
        return logits.where(within, self.decoder.nothing(logits))

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        for entities in gold:
            self.decoder.learn_nesting(entities)
        batch = self.collate(sentences)
        return self.decoder.loss(self(batch), gold) / batch["mask"].sum()
