"""Make CaseNER's probabilities say how often it is right.

After Guo et al. (2017), "On calibration of modern neural networks": one temperature divides the
logits. It changes no span's likeliest label, and is folded into the last layer's weights.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from legal_ner_core.document import Document
from legal_ner_core.models.inference import BATCH_CHARACTERS
from legal_ner_core.models.span_tagger import SpanTagger
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.training.examples import examples

# Those under 1 sharpen the scores, which boundary smoothing holds down.
_TEMPERATURES = torch.linspace(0.4, 4, 73)


@torch.no_grad()
def calibrate(tagger: SpanTagger, dev: Sequence[Document]) -> None:
    logits, right = [], []
    labelled = examples(dev, nested=True)
    for batch in batches_by_length(labelled, lambda x: len(x.text), BATCH_CHARACTERS["cpu"]):
        scores = tagger(tagger.collate([example.text for example in batch]))
        for example, spans, found in zip(
            batch, scores.cpu(), tagger.decoder.entities(scores), strict=True
        ):
            gold = {entity.key for entity in example.entities}
            logits += [spans[e.start, e.end - e.start - 1].tolist() for e in found]
            right += [entity.key in gold for entity in found]
    if logits:
        temperature = best_temperature(torch.tensor(logits), torch.tensor(right))
        for parameter in tagger.output.parameters():
            parameter.div_(temperature)


def best_temperature(logits: Tensor, right: Tensor) -> float:
    """By the log loss of the scores. `logits` is [found entities, classes]."""
    scores = (logits.double() / _TEMPERATURES[:, None, None]).softmax(2).amax(2)
    # Laplace's rule, or a small dev set without mistakes would make every score 1.
    count = len(right)
    targets = ((count * right.double() + 1) / (count + 2)).expand_as(scores)
    losses = torch.nn.functional.binary_cross_entropy(scores, targets, reduction="none")
    return float(_TEMPERATURES[losses.sum(1).argmin()])
