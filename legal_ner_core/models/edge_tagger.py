"""The small head of the quick CaseNERs: a BiLSTM, and a classifier of spans with likely edges."""

from collections.abc import Sequence

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.document import UNKNOWN_LABEL, Entity
from legal_ner_core.layers.context import RecurrentBlock
from legal_ner_core.layers.span_encoder import SpanEncoder, at_last
from legal_ner_core.models.settings import Even, ModelSettings, Share
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.models.tagger import Features

# The probability from which a character may start or end a span. It leaves about 1 span in 100.
_LIKELY_EDGE = 0.02


class EdgeTaggerSettings(ModelSettings):
    layers: PositiveInt
    width: Even
    span_width: PositiveInt
    longest_entity: PositiveInt  # In characters.
    inner_dropout: Share
    input_dropout: Share


class EdgeTagger(SpanTagger):
    """Classifying every span would cost more than the BiLSTM does, so `edges` picks them first."""

    def add_head(self, settings: EdgeTaggerSettings, input_width: int) -> None:
        width = settings.width
        self.input_dropout = nn.Dropout(settings.input_dropout)
        self.input = nn.Linear(input_width, width)
        self.blocks = nn.ModuleList(
            RecurrentBlock(nn.LSTM, width, settings.inner_dropout) for _ in range(settings.layers)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in self.blocks)
        self.edges = nn.Linear(width, 2)  # Whether an entity starts here, and whether one ends.
        self.spans = SpanEncoder(width, settings.span_width, settings.longest_entity)
        self.output = nn.Linear(settings.span_width, 1 + len(self.parts.labels))

    def inputs(self, batch: Features) -> Tensor:
        """What the head reads, [B, n, input_width]."""
        raise NotImplementedError

    def forward(self, batch: Features) -> Tensor:
        """The decoder's logits. A span with an unlikely edge is certainly no entity."""
        states = self._encode(batch)
        return self._classify(states, self.edges(states).sigmoid() > _LIKELY_EDGE, batch["mask"])

    def loss(self, sentences: Sequence[str], gold: Sequence[Sequence[Entity]]) -> Tensor:
        for entities in gold:
            self.decoder.learn_nesting(entities)
        batch = self.collate(sentences)
        states = self._encode(batch)
        edges = self.edges(states).float()
        wanted = self.padded(list(map(_gold_edges, sentences, gold)))
        known = batch["mask"][..., None] & ~wanted.isnan()
        of_edges = nn.functional.binary_cross_entropy_with_logits(
            edges[known], wanted[known], reduction="sum"
        )
        likely = (edges.sigmoid() > _LIKELY_EDGE) | (wanted == 1)
        of_spans = self.decoder.loss(self._classify(states, likely, batch["mask"]), gold)
        return (of_edges + of_spans) / batch["mask"].sum()

    def _encode(self, batch: Features) -> Tensor:
        states = self.input(self.input_dropout(self.inputs(batch)))
        for block, norm in zip(self.blocks, self.norms, strict=True):
            states = norm(states + block(states, batch["mask"]))
        return self.dropout(states)

    def _classify(self, states: Tensor, edges: Tensor, mask: Tensor) -> Tensor:
        starts, lasts = (edges & mask[..., None]).chunk(2, 2)
        chosen = starts & at_last(lasts, self.spans.longest)[..., 0]
        scored = self.output(self.spans.of_chosen(states, chosen)).float()
        logits = self.decoder.nothing(scored).repeat(*chosen.shape, 1)
        logits[chosen] = scored
        return logits


def _gold_edges(sentence: str, entities: Sequence[Entity]) -> Tensor:
    """[n, 2]: 1 at each first and each last character, and NaN where the label is unknown."""
    edges = torch.zeros(len(sentence), 2)
    for entity in sorted(entities, key=lambda e: e.label != UNKNOWN_LABEL):
        if entity.label == UNKNOWN_LABEL:
            edges[entity.start : entity.end] = torch.nan
        else:
            edges[entity.start, 0] = edges[entity.end - 1, 1] = 1
    return edges
