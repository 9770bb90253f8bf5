"""Record one forward pass, and index what it computed by the characters as typed."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from legal_ner_core.errors import LegalNerError
from legal_ner_core.explanation import (
    Explanation,
    Floats,
    LexiconUse,
    RelativeAttentionUse,
    SpanScores,
)
from legal_ner_core.layers.crf import FORBIDDEN, ConstrainedCRF
from legal_ner_core.layers.recording import Recording, recording
from legal_ner_core.layers.relative_attention import RelativeAttention
from legal_ner_core.models.architectures.bert_bilstm_attention import BertBilstmAttention
from legal_ner_core.models.architectures.bocner import Bocner
from legal_ner_core.models.architectures.ddate import Ddate
from legal_ner_core.models.architectures.sbener import Sbener
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.inference import as_typed
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.models.tagger import BertTagger, Tagger
from legal_ner_core.text.normalize import Normalized
from legal_ner_core.text.sentences import WINDOW_LENGTH, windows
from legal_ner_core.text.tags import may_follow, tag_set

_MOST_TYPED = 2 * WINDOW_LENGTH  # The arrays grow with the square of this, spaces included.


class _Spreader:
    """Moves values from the characters that were read to their places in the typed sentence."""

    def __init__(self, normalized: Normalized, typed_length: int) -> None:
        self.offsets, self.length = list(normalized.offsets), typed_length

    def __call__(self, values: Tensor, *axes: int) -> Floats:
        """Entries past the last character of an axis, such as a sentinel, stay at its end."""
        array = values.float().cpu().numpy()
        for axis in axes:
            extra = array.shape[axis] - len(self.offsets)
            shape = list(array.shape)
            shape[axis] = self.length + extra
            spread = np.zeros(shape, np.float32)
            places = [*self.offsets, *range(self.length, self.length + extra)]
            spread.swapaxes(axis, 0)[places] = array.swapaxes(axis, 0)
            array = spread
        return array


@torch.no_grad()
def explain(tagger: Tagger, sentence: str) -> Explanation:
    normalized = _one_window(sentence)
    spread = _Spreader(normalized, len(sentence))
    with recording() as recorded:
        batch = tagger.collate([normalized.text])
        scores = tagger(batch)
    if isinstance(tagger, SpanTagger):
        (entities,) = tagger.decoder.entities(scores)
        decoding = _of_spans(tagger.decoder.labels, scores[0].cpu(), spread)
    else:
        assert isinstance(tagger, CrfTagger)
        (entities,) = tagger.crf.entities(scores, batch["mask"])
        decoding = _of_crf(tagger.crf, scores, batch["mask"], spread)
    return Explanation(
        sentence=sentence,
        read=np.isin(np.arange(len(sentence)), normalized.offsets),
        entities=[as_typed(entity, normalized, sentence) for entity in entities],
        tags=tuple(tag_set(tagger.parts.labels)),
        **decoding,
        **_particulars(tagger, normalized.text, recorded, spread),
    )


def _of_crf(
    crf: ConstrainedCRF, emissions: Tensor, mask: Tensor, spread: _Spreader
) -> dict[str, Any]:
    return {
        "tag_probabilities": spread(crf.marginals(emissions, mask)[0], 0),
        "transitions": spread(crf.transitions.where(crf.transitions > FORBIDDEN / 2, -torch.inf)),
    }


def _of_spans(labels: list[str], logits: Tensor, spread: _Spreader) -> dict[str, Any]:
    length, longest, _ = logits.shape
    by_length = logits.softmax(2)[..., 1:]
    by_last = torch.zeros(length, length + longest, len(labels))
    for start in range(length):
        by_last[start, start : start + longest] = by_length[start]
    by_last = by_last[:, :length]
    tags = tag_set(labels)
    legal = torch.tensor([[may_follow(before, after) for after in tags] for before in tags])
    return {
        "spans": SpanScores(tuple(labels), spread(by_last, 0, 1)),
        "tag_probabilities": spread(_shared_among_tags(by_last), 0),
        "transitions": spread(torch.where(legal, 0, -torch.inf)),
    }


def _shared_among_tags(spans: Tensor) -> Tensor:
    """[start, last, labels] -> [n, tags]. Where nested spans add up past 1, they are scaled."""
    single = spans.diagonal().T
    begins, ends = spans.sum(1) - single, spans.sum(0) - single
    inside = ((begins - ends).cumsum(0) - begins).clamp(min=0)
    named = torch.stack([begins, inside, ends, single], 2).flatten(1)
    outside = (1 - named.sum(1, keepdim=True)).clamp(min=0)
    return torch.nn.functional.normalize(torch.cat([outside, named], 1), p=1)


def _one_window(sentence: str) -> Normalized:
    cut = list(windows(sentence)) if len(sentence) <= _MOST_TYPED else []
    if len(cut) != 1:
        raise LegalNerError.saying(
            "one_sentence_to_explain", most=WINDOW_LENGTH, most_typed=_MOST_TYPED
        )
    return cut[0].content


def _particulars(
    tagger: Tagger, text: str, recorded: Recording, spread: _Spreader
) -> dict[str, Any]:
    """The fields that only some architectures have. Recorded values hold a batch of one."""
    fields: dict[str, Any] = {}
    if isinstance(tagger, BertTagger):
        framed = torch.cat(recorded["attention"][: tagger.encoder.depth])[:, :, 1:-1]
        specials_last = [*range(1, len(text) + 1), 0, len(text) + 1]
        fields["encoder_attention"] = spread(framed[..., specials_last], 2, 3)
    if isinstance(tagger, Sbener):
        fields["lexicon"] = _lexicon(tagger, text, recorded, spread)
        if tagger.pointer:
            fields["pointer"] = spread(recorded["pointer"][0][0], 0, 1)
    if isinstance(tagger, BertBilstmAttention) and tagger.attention:
        fields["head_attention"] = spread(recorded["attention"][-1][0], 1, 2)
    if isinstance(tagger, Bocner):
        rightward, leftward = recorded["break_depths"]
        fields["break_depths"] = spread(torch.cat([rightward, leftward.flip(1)]), 1)
    if isinstance(tagger, Ddate) and tagger.settings.context == "relative":
        fields["relative_attention"] = _relative_attention(tagger, text, recorded, spread)
    return fields


def _lexicon(tagger: Sbener, text: str, recorded: Recording, spread: _Spreader) -> LexiconUse:
    covering = dict(zip(spread.offsets, tagger.words_at(text), strict=True))
    gate = tagger.adapter.gate
    return LexiconUse(
        words=tuple(tuple(covering.get(offset, ())) for offset in range(spread.length)),
        weights=spread(recorded["word_weights"][0][0, 1:-1], 0),
        gate=None if gate is None else tuple(gate.softmax(0).tolist()),
        vocabulary=tuple(tagger.parts.vocabulary["words"]),
        vectors=spread(tagger.get_parameter("tables.words.weight")[1:].clone()),
    )


def _relative_attention(
    tagger: Ddate, text: str, recorded: Recording, spread: _Spreader
) -> RelativeAttentionUse:
    def over_sentence(name: str) -> Floats:
        return spread(torch.cat(recorded[name][1:]), 2, 3)  # The first is within words.

    distances = torch.arange(1 - len(text), len(text), device=tagger.device)
    layers = [m for m in tagger.blocks.modules() if isinstance(m, RelativeAttention)]
    return RelativeAttentionUse(
        content=over_sentence("content"),
        position=over_sentence("position"),
        logits=over_sentence("logits"),
        weights=over_sentence("weights"),
        distance_bias=spread(torch.stack([layer.bias(-distances) for layer in layers])),
        distances=distances.cpu().numpy(),
    )
