"""BERT, one token per character, fine-tuned whole, or frozen with or without low-rank updates."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import torch
from torch import Tensor, nn

from legal_ner_core.layers.attention import attention_weights
from legal_ner_core.layers.low_rank import LowRankUpdate
from legal_ner_core.models.bert import Bert
from legal_ner_core.models.settings import EncoderSettings, FrozenEncoderSettings

Layer = Callable[[Tensor, Tensor], Tensor]  # Of the states, and which of them are no padding.

_LINEAR_MAPS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}


@dataclass(frozen=True, eq=False)
class Pretrained:
    """BERT and its tokens, in id order."""

    bert: Bert
    tokens: Sequence[str]
    # The fast path's forms of its unchanged layers, by index, for every head that reads them.
    stand_ins: dict[int, Layer] = field(default_factory=dict)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {token: index for index, token in enumerate(self.tokens)}

    @cached_property
    def checksum(self) -> str:
        """Tells encoders of one shape apart, quickly, whatever precision they were loaded in."""
        biases = torch.cat([layer.output.dense.bias for layer in self.bert.encoder.layer])
        return hashlib.sha256(
            repr((biases.bfloat16().tolist(), list(self.tokens))).encode()
        ).hexdigest()


class Encoder(nn.Module):
    """Token ids, [B, n] -> states, [B, n, width].

    It walks BERT's layers itself and never changes them, so one frozen copy serves every model
    and thread. A frozen BERT is no child of this module, which keeps it out of checkpoints.
    """

    def __init__(self, settings: EncoderSettings, pretrained: Pretrained) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.width: int = pretrained.bert.config.hidden_size
        self.depth: int = pretrained.bert.config.num_hidden_layers
        if isinstance(settings, FrozenEncoderSettings):
            self.depth = min(self.depth, settings.layers)
        self.heads: int = pretrained.bert.config.num_attention_heads
        self.dropout = nn.Dropout(settings.dropout)
        self.stand_ins: Sequence[Layer] = ()  # For the layers, on the fast path.
        self.bert = pretrained.bert.requires_grad_(True) if settings.is_tuned_whole else None
        self.updates = nn.ModuleList(
            nn.ModuleDict(
                {
                    name: LowRankUpdate(layer.get_submodule(path), settings.rank)
                    for name, path in _LINEAR_MAPS.items()
                }
            )
            for layer in (pretrained.bert.encoder.layer if settings.rank else ())
        )

    @property
    def learns(self) -> bool:
        return bool(self.updates or self.bert)

    def gives_the_states_of(self, other: "Encoder") -> bool:
        mine, theirs = ((e.pretrained, e.depth, e.stand_ins) for e in (self, other))
        return mine == theirs and not (self.learns or other.learns)

    def token_ids(self, sentence: str) -> Tensor:
        """BERT's own tokenizer would merge digits and obey a typed "[SEP]"."""
        ids = self.pretrained.ids
        return torch.tensor([ids.get(character, ids["[UNK]"]) for character in sentence])

    def forward(
        self,
        tokens: Tensor,
        mask: Tensor,
        after_layer: Mapping[int, Callable[[Tensor], Tensor]] | None = None,
    ) -> Tensor:
        """`after_layer` maps a layer, counted from 1, to a change of its output.

        That change sees [B, n + 2, width]: the sentence between [CLS] and [SEP].
        """
        ids = self.pretrained.ids
        framed = nn.functional.pad(tokens, (1, 1), value=ids["[CLS]"])
        framed.scatter_(1, mask.sum(1, keepdim=True) + 1, ids["[SEP]"])
        visible = nn.functional.pad(mask, (2, 0), value=True)
        states: Tensor = self.pretrained.bert.embeddings(framed)
        for index in range(self.depth):
            layer = self.stand_ins[index] if self.stand_ins else partial(self.layer, index)
            states = layer(states, visible)
            if after_layer and index + 1 in after_layer:
                states = after_layer[index + 1](states)
        return states[:, 1:-1]

    def merged(self, index: int, name: str) -> tuple[Tensor, Tensor]:
        """The weight and bias of one of a layer's linear maps, with its update added in."""
        original = self.pretrained.bert.encoder.layer[index].get_submodule(_LINEAR_MAPS[name])
        if not self.updates:
            return original.weight, original.bias
        update = self.updates[index].get_submodule(name)
        assert isinstance(update, LowRankUpdate)
        return update.merged(original), original.bias

    def layer(self, index: int, states: Tensor, visible: Tensor) -> Tensor:
        layer = self.pretrained.bert.encoder.layer[index]

        def linear(name: str, inputs: Tensor) -> Tensor:
            original = layer.get_submodule(_LINEAR_MAPS[name])
            if not self.updates:
                return original(inputs)
            return self.updates[index].get_submodule(name)(original, inputs)

        query, key, value = (
            linear(name, states).view(*states.shape[:2], self.heads, -1).transpose(1, 2)
            for name in ("query", "key", "value")
        )
        mixed = self.dropout(attention_weights(query, key, visible)) @ value
        attended = linear("mix", mixed.transpose(1, 2).flatten(2))
        states = layer.attention.output.LayerNorm(states + self.dropout(attended))
        expanded = self.pretrained.bert.activation(linear("expand", states))
        return layer.output.LayerNorm(states + self.dropout(linear("contract", expanded)))
