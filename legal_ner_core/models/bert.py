"""BERT's weights, under the names that `transformers` gives them. `Encoder` does the walking.

Importing that library would take longer than all the rest of a cold start.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import torch
from pydantic import BaseModel
from torch import Tensor, nn

_ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "gelu": nn.functional.gelu,
    "gelu_new": partial(nn.functional.gelu, approximate="tanh"),
    "gelu_pytorch_tanh": partial(nn.functional.gelu, approximate="tanh"),
    "relu": nn.functional.relu,
    "silu": nn.functional.silu,
    "swish": nn.functional.silu,
}


class BertConfig(BaseModel):
    """What we need of an encoder's config.json, with the same defaults."""

    vocab_size: int = 30522
    hidden_size: int = 768
    num_hidden_layers: int = 12
    num_attention_heads: int = 12
    intermediate_size: int = 3072
    hidden_act: Literal["gelu", "gelu_new", "gelu_pytorch_tanh", "relu", "silu", "swish"] = "gelu"
    hidden_dropout_prob: float = 0.1
    max_position_embeddings: int = 512
    type_vocab_size: int = 2
    layer_norm_eps: float = 1e-12


class Bert(nn.Module):
    """Its weights are unset until they are loaded."""

    def __init__(self, config: BertConfig) -> None:
        super().__init__()
        self.config, self.activation = config, _ACTIVATIONS[config.hidden_act]
        self.embeddings = _Embeddings(config)
        layers = nn.ModuleList(_layer(config) for _ in range(config.num_hidden_layers))
        self.encoder: Any = _named(layer=layers)

    def adopt(self, saved: Mapping[str, Tensor]) -> None:
        """Use a file's own tensors, so that a layer which is never run takes no memory."""
        weights = {_current(name): value for name, value in saved.items()}
        self.load_state_dict({name: weights[name] for name in self.state_dict()}, assign=True)


class _Embeddings(nn.Module):
    def __init__(self, config: BertConfig) -> None:
        super().__init__()

        def table(rows: int) -> nn.Embedding:
            return nn.Embedding.from_pretrained(torch.empty(rows, config.hidden_size), freeze=False)

        self.word_embeddings = table(config.vocab_size)
        self.position_embeddings = table(config.max_position_embeddings)
        self.token_type_embeddings = table(config.type_vocab_size)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)

    def forward(self, tokens: Tensor) -> Tensor:
        typed = self.word_embeddings(tokens) + self.token_type_embeddings.weight[0]
        placed = typed + self.position_embeddings.weight[: tokens.size(1)]
        return self.dropout(self.LayerNorm(placed))


class _UnsetLinear(nn.Linear):
    def reset_parameters(self) -> None:
        """Drawing 100 million random weights would take a second."""


def _layer(config: BertConfig) -> nn.Module:
    width, inner = config.hidden_size, config.intermediate_size

    def output(inputs: int) -> nn.Module:
        norm = nn.LayerNorm(width, config.layer_norm_eps)
        return _named(dense=_UnsetLinear(inputs, width), LayerNorm=norm)

    maps = _named(**{name: _UnsetLinear(width, width) for name in ("query", "key", "value")})
    return _named(
        attention=_named(self=maps, output=output(width)),
        intermediate=_named(dense=_UnsetLinear(width, inner)),
        output=output(inner),
    )


def _named(**parts: nn.Module) -> nn.Module:
    return nn.ModuleDict(parts)


def _current(name: str) -> str:
    """A pretraining model's names have a prefix, and the oldest files have TensorFlow's."""
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
