"""The CRF against enumeration of every legal tag sequence."""

import itertools
import math

import pytest
import torch

from legal_ner_core.layers.crf import FORBIDDEN, ConstrainedCRF
from legal_ner_core.text.tags import from_tags, tag_set
from tests.fiction import keys

TAGS = tag_set(["a", "b"])
LENGTHS = [4, 1, 3]
MASK = torch.arange(4) < torch.tensor(LENGTHS)[:, None]


def random_crf(seed):
    torch.manual_seed(seed)
    crf = ConstrainedCRF(TAGS)
    for parameter in crf.parameters():
        parameter.data += torch.randn_like(parameter)
    return crf, 2 * torch.randn(3, 4, len(TAGS))


def enumerate_paths(crf, emissions):
    """Each well-formed sequence's probability."""
    emitted, moves = emissions.tolist(), crf.transitions.tolist()
    weights = {}
    for path in itertools.product(range(len(TAGS)), repeat=len(emitted)):
        if from_tags([TAGS[tag] for tag in path])[1] == 0:
            score = crf.start_transitions[path[0]].item() + crf.end_transitions[path[-1]].item()
            score += sum(emitted[t][tag] for t, tag in enumerate(path))
            score += sum(moves[a][b] for a, b in itertools.pairwise(path))
            weights[path] = math.exp(score)
    total = sum(weights.values())
    return {path: weight / total for path, weight in weights.items()}


def all_but(tags):
    return tags[..., None] != torch.arange(len(TAGS))


def spans_of(path):
    return keys(from_tags([TAGS[tag] for tag in path])[0])


@pytest.mark.parametrize("seed", range(4))
def test_entities_and_their_probabilities(seed):
    crf, emissions = random_crf(seed)
    for row, found in enumerate(crf.entities(emissions, MASK)):
        paths = enumerate_paths(crf, emissions[row, : LENGTHS[row]])
        assert keys(found) == spans_of(max(paths, key=paths.get))
        for entity in found:
            expected = sum(p for path, p in paths.items() if entity.key in spans_of(path))
            assert entity.score == pytest.approx(expected, abs=1e-5)


def test_marginals():
    crf, emissions = random_crf(0)
    marginals = crf.marginals(emissions, MASK)
    for row, length in enumerate(LENGTHS):
        expected = torch.zeros(length, len(TAGS), dtype=torch.double)
        for path, probability in enumerate_paths(crf, emissions[row, :length]).items():
            expected[range(length), path] += probability
        torch.testing.assert_close(marginals[row, :length], expected, atol=1e-5, rtol=0)


def test_loss():
    crf, emissions = random_crf(0)
    tags = torch.tensor([[1, 2, 3, 0], [8, 0, 0, 0], [0, 5, 7, 0]])
    log_likelihood = sum(
        math.log(enumerate_paths(crf, emissions[row, :n])[tuple(tags[row, :n].tolist())])
        for row, n in enumerate(LENGTHS)
    )
    expected = -log_likelihood / sum(LENGTHS)
    assert crf.loss(emissions, all_but(tags), MASK).item() == pytest.approx(expected, abs=1e-4)


def test_loss_on_partial_labels():
    crf, emissions = random_crf(1)
    ruled_out = all_but(torch.tensor([[0, 0, 0, 4], [0, 0, 0, 0], [5, 7, 0, 0]]))
    ruled_out[0, :3] = ruled_out[1] = ruled_out[2, 2] = False
    log_likelihood = 0
    for row, n in enumerate(LENGTHS):
        paths = enumerate_paths(crf, emissions[row, :n]).items()
        allowed = (p for path, p in paths if not ruled_out[row, range(n), path].any())
        log_likelihood += math.log(sum(allowed))
    expected = -log_likelihood / sum(LENGTHS)
    assert crf.loss(emissions, ruled_out, MASK).item() == pytest.approx(expected, abs=1e-4)


def test_no_emissions_make_it_decode_an_illegal_sequence():
    crf, _ = random_crf(0)
    emissions = 200 * torch.randn(100, 12, len(TAGS))
    emissions[0, :, TAGS.index("I-a")] = 900
    paths = crf.decode(emissions, torch.ones(100, 12, dtype=torch.bool))
    assert {from_tags([TAGS[tag] for tag in path])[1] for path in paths} == {0}


def test_forbidden_transitions_get_no_gradient():
    crf, emissions = random_crf(0)
    crf.loss(emissions, all_but(torch.zeros(3, 4)), MASK).backward()
    for parameter in crf.parameters():
        assert not parameter.grad[parameter < FORBIDDEN / 2].any()
        assert parameter.grad[parameter > FORBIDDEN / 2].all()
