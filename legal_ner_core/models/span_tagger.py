"""What our own models share: a label for each span, so that entities may nest."""

from collections.abc import Sequence

import torch
from torch import nn

from legal_ner_core.document import Entity
from legal_ner_core.layers.span_decoder import SpanDecoder
from legal_ner_core.layers.span_encoder import SpanEncoder
from legal_ner_core.models.tagger import Tagger


class SpanTagger(Tagger):
    """Its `forward` gives the decoder's logits, of which `output` is the last map."""

    finds_nested = settles_roles = True
    spans: SpanEncoder
    output: nn.Linear

    def add_decoder(self) -> None:
        self.decoder = SpanDecoder(self.parts.labels)

    @torch.no_grad()
    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        return self.decoder.entities(self(self.collate(sentences)))
