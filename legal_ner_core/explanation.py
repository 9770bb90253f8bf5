"""What a model computed while it tagged one sentence.

An axis of length n is indexed like the sentence as typed, so `entity.start` is an index into it.
Models skip spaces and invisible characters: there `read` is false and every value is zero.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from legal_ner_core.document import Entity

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class LexiconUse:
    """SBENER's adapter, and the lexicon that it draws on."""

    words: tuple[tuple[str, ...], ...]  # The words that cover each character, longest first.
    weights: Floats  # [n, 5]: the attention on each of them.
    gate: tuple[float, float] | None  # t1 and t2; None for a model without the gate.
    vocabulary: tuple[str, ...]  # The whole lexicon, most frequent first.
    vectors: Floats  # [len(vocabulary), width]


@dataclass(frozen=True)
class RelativeAttentionUse:
    """DDATE's attention over the sentence. The first four are [layers, heads, from n, to n]."""

    content: Floats
    position: Floats
    logits: Floats
    weights: Floats
    # [layers, heads, distances]: v·R, the part of `position` that no character affects.
    distance_bias: Floats
    distances: NDArray[np.int64]  # Positive where the attended character comes later.


@dataclass(frozen=True)
class SpanScores:
    """CaseNER's classifier. What a span's probabilities leave of 1 is that of no entity."""

    labels: tuple[str, ...]
    probabilities: Floats  # [start n, last character n, labels]


@dataclass(frozen=True)
class Explanation:
    """A field that does not apply to the model is None."""

    sentence: str
    read: NDArray[np.bool_]  # [n]
    entities: list[Entity]
    tags: tuple[str, ...]
    tag_probabilities: Floats  # [n, tags]
    transitions: Floats  # [from tag, to tag]; -inf where BIOES forbids the step.
    # [layers, heads, from n, to n + 2]; the last two columns are [CLS] and [SEP].
    encoder_attention: Floats | None = None
    # [start n, last character n + 1]; the last column is "nothing starts here".
    pointer: Floats | None = None
    lexicon: LexiconUse | None = None
    # [heads, from n, to n]: the layer above the BiLSTM of BERT-BiLSTM-Attention-CRF.
    head_attention: Floats | None = None
    relative_attention: RelativeAttentionUse | None = None
    # [2, n]: BOCNER's break before each character, reading rightward; and after it, leftward.
    break_depths: Floats | None = None
    # A model with these has no CRF: they give its tag probabilities, and its transitions are 0.
    spans: SpanScores | None = None
