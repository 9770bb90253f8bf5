"""Each layer against the paper's equations in plain loops, or against another library."""

import math

import pytest
import torch
from torch import nn
from torch.testing import assert_close
from transformers import BertModel

from legal_ner_core.layers.bidirectional import bilstm
from legal_ner_core.layers.boundary_pointer import BoundaryPointer
from legal_ner_core.layers.lexicon_adapter import LexiconAdapter
from legal_ner_core.layers.on_lstm import OnLSTM
from legal_ner_core.layers.relative_attention import RelativeAttention
from legal_ner_core.models.encoder import Encoder
from legal_ner_core.models.settings import EncoderSettings
from legal_ner_core.models.storage import pretrained

LENGTHS = [5, 3]
MASK = torch.arange(5) < torch.tensor(LENGTHS)[:, None]


@pytest.fixture(autouse=True)
def seeded_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def randomised(module, spread=0.4):
    for parameter in module.parameters():
        parameter.normal_(std=spread)
    return module.eval()


def test_bilstm_equals_torchs_packed_one():
    ours, theirs = bilstm(4, 3), nn.LSTM(4, 3, batch_first=True, bidirectional=True)
    backward = {f"{name}_reverse": value for name, value in ours.leftward.state_dict().items()}
    theirs.load_state_dict(ours.rightward.state_dict() | backward)
    inputs = torch.randn(2, 5, 4)
    packed = nn.utils.rnn.pack_padded_sequence(inputs, LENGTHS, batch_first=True)
    expected, _ = nn.utils.rnn.pad_packed_sequence(theirs(packed)[0], batch_first=True)
    assert_close(ours(inputs, MASK)[MASK], expected[MASK])


def test_on_lstm_equals_a_step_by_step_cell():
    layer, inputs = randomised(OnLSTM(4, 6, chunk=2)), torch.randn(2, 5, 4)
    states, depths = layer(inputs)
    for row in range(2):
        h, c = torch.zeros(6), torch.zeros(6)
        for t in range(5):
            gates = layer.from_input(inputs[row, t]) + layer.from_state(h)
            a_forget, a_input, f, i, o, candidate = gates.split([3, 3, 6, 6, 6, 6])
            master_f = a_forget.softmax(0).cumsum(0).repeat_interleave(2)
            master_i = 1 - a_input.softmax(0).cumsum(0).repeat_interleave(2)
            omega = master_f * master_i
            c = (f.sigmoid() * omega + master_f - omega) * c
            c += (i.sigmoid() * omega + master_i - omega) * candidate.tanh()
            h = o.sigmoid() * c.tanh()
            assert_close(states[row, t], h)
            assert_close(depths[row, t], 1 - master_f.mean())


def test_relative_attention_equals_plain_loops():
    layer, states = randomised(RelativeAttention(8, heads=2, dropout=0)), torch.randn(2, 5, 8)
    attended = layer(states, MASK)

    def r(distance):
        angles = [distance / 10_000 ** (2 * i / 4) for i in range(2)]
        return torch.tensor([*map(math.sin, angles), *map(math.cos, angles)])

    for row, length in enumerate(LENGTHS):
        h = states[row, :length]
        for t in range(length):
            heads = []
            for head, part in enumerate([slice(0, 4), slice(4, 8)]):
                q, k, values = layer.query(h)[t, part], h[:, part], layer.value(h)[:, part]
                u, v = layer.content_bias[head, 0], layer.position_bias[head, 0]
                logits = [q @ k[j] + q @ r(t - j) + u @ k[j] + v @ r(t - j) for j in range(length)]
                heads.append(torch.stack(logits).softmax(0) @ values)
            assert_close(attended[row, t], layer.output(torch.cat(heads)))


def test_pointer_equals_the_sum_over_every_segment():
    pointer, states = randomised(BoundaryPointer(6, 4)), torch.randn(2, 5, 6)
    boundaries, log_ends = pointer(states, MASK)
    u, c = torch.randn(4), 0.7  # The paper's terms that the layer leaves out.
    for row, n in enumerate(LENGTHS):
        e = pointer.encoder(states[row : row + 1, :n], MASK[row : row + 1, :n])[0]
        g = torch.stack([e[max(b - 1, 0) : b + 2].sum(0) for b in range(n)])
        d = pointer.decoder(g)[0]
        for b in range(n):
            w, v = pointer.query.weight.T, pointer.query.bias
            ends = [*e[b:], pointer.sentinel]
            p = torch.stack([d[b] @ w @ end + u @ d[b] + v @ end + c for end in ends]).softmax(0)
            pairs = [torch.cat([e[b], end, end - e[b], end * e[b]]) for end in e[b:]]
            segment = pointer.project(sum(p[a] * pair for a, pair in enumerate(pairs)))
            gate = (pointer.gate_from_encoder(e[b]) + pointer.gate_from_segment(segment)).sigmoid()
            assert_close(log_ends[row, b, [*range(b, n), -1]].exp(), p)
            assert_close(boundaries[row, b], gate * segment)


@pytest.mark.parametrize("gated", [True, False])
def test_adapter_equals_plain_loops(gated):
    adapter = randomised(LexiconAdapter(6, 3, gated))
    states, vectors = torch.randn(1, 3, 6), torch.randn(4, 3)
    words = [[1, 3], [], [3]]
    fused = adapter(states, torch.tensor([[(ids + [0] * 3)[:3] for ids in words]]), vectors)
    for h, ids, result in zip(states[0], words, fused[0], strict=True):
        v = adapter.align(adapter.widen(vectors[ids]).tanh())
        z = (v @ adapter.query(h)).softmax(0) @ v
        if gated:
            t1, t2 = adapter.gate.softmax(0)
            assert_close(result, t1 * h + t2 * (h + z))
        else:
            assert_close(result, adapter.norm(h + z))


def test_encoder_equals_transformers_with_the_updates_merged(tiny_encoder):
    base = pretrained.load(tiny_encoder, torch.device("cpu"))
    merged = BertModel.from_pretrained(tiny_encoder, add_pooling_layer=False).requires_grad_(False)
    encoder = randomised(Encoder(EncoderSettings(name="tiny", rank=2, dropout=0), base), 0.1)
    for layer, updates in zip(merged.encoder.layer, encoder.updates, strict=True):
        linears = [module for module in layer.modules() if isinstance(module, nn.Linear)]
        for linear, update in zip(linears, updates.values(), strict=True):
            linear.weight += 2 * update.up.T @ update.down.weight
    tokens = torch.randint(4, 20, (2, 5)) * MASK
    states = encoder(tokens, MASK)
    for row, n in enumerate(LENGTHS):
        framed = torch.tensor([[base.ids["[CLS]"], *tokens[row, :n], base.ids["[SEP]"]]])
        assert_close(states[row, :n], merged(framed).last_hidden_state[0, 1:-1])
