"""One BERT layer in 8-bit integers, run by ONNX Runtime."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import onnx
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

# Its builds report to their maker, unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

Affine = tuple[Tensor, Tensor]  # A weight, [out, in], and a bias.

_GRAPH = """
<ir_version: 10, opset_import: ["" : 18, "com.microsoft" : 1]>
graph (float[1, n, width] states) => (float[1, n, width] result) {{ {steps} }}
"""
# The fused SkipLayerNormalization takes three times as long as Sum and LayerNormalization.
_LAYER = """
    {project}
    query, key, value = Split <axis = 2, num_outputs = 3> (project)
    gathered = com.microsoft.MultiHeadAttention <num_heads = {heads}>
        (query, key, value, project_bias)
    {mix}
    mixed = Sum (mix, mix_bias, states)
    attended = LayerNormalization <epsilon = {epsilon:e}> (mixed, first_gain, first_shift)
    {expand}
    activated = com.microsoft.BiasGelu (expand, expand_bias)
    {contract}
    contracted = Sum (contract, contract_bias, attended)
    result = LayerNormalization <epsilon = {epsilon:e}> (contracted, second_gain, second_shift)
"""
# A few characters have huge states, which would leave the others few levels: so each is scaled.
_LINEAR = """
    {name}_sizes = Abs ({inputs})
    {name}_largest = ReduceMax ({name}_sizes, last_axis)
    {name}_range = Max ({name}_largest, tiny)
    {name}_levelled = Div ({inputs}, {name}_range)
    {name}_product = com.microsoft.DynamicQuantizeMatMul
        ({name}_levelled, {name}_weight, {name}_scale)
    {name} = Mul ({name}_product, {name}_range)
"""
_INPUTS = {"project": "states", "mix": "gathered", "expand": "attended", "contract": "activated"}
_TINY = 1e-12


class Int8Layer:
    """[B, n, width] -> [B, n, width], with one sentence on each core.

    Activations are quantised by their range in each run, so in a batch a sentence's result would
    depend on the others.
    """

    def __init__(
        self, maps: Mapping[str, Affine], norms: tuple[nn.LayerNorm, nn.LayerNorm], heads: int
    ) -> None:
        """`maps` has "project" (queries, keys and values), "mix", "expand" and "contract"."""
        constants = {"last_axis": torch.tensor([-1]), "tiny": torch.tensor(_TINY)}
        for name, (weight, bias) in maps.items():
            scale = weight.abs().amax(1).clamp(min=_TINY) / _largest_weight()
            integers = (weight / scale[:, None]).round_().char().T
            constants |= {f"{name}_weight": integers, f"{name}_scale": scale, f"{name}_bias": bias}
        for name, norm in zip(("first", "second"), norms, strict=True):
            constants |= {f"{name}_gain": norm.weight, f"{name}_shift": norm.bias}
        linear = {name: _LINEAR.format(name=name, inputs=each) for name, each in _INPUTS.items()}
        self._run = _compiled(_LAYER.format(heads=heads, epsilon=norms[0].eps, **linear), constants)

    def __call__(self, states: Tensor, visible: Tensor) -> Tensor:
        sentences = [row[:n] for row, n in zip(states, visible.sum(1).tolist(), strict=True)]
        with ThreadPoolExecutor(torch.get_num_threads()) as cores:
            return pad_sequence(list(cores.map(self._run, sentences)), batch_first=True)


@cache
def _largest_weight() -> int:
    """x86 processors without VNNI add pairs of products in 16 bits, which 127 would overflow."""
    width = 64
    multiply = _compiled(
        "result = com.microsoft.DynamicQuantizeMatMul (states, weight, scale)",
        {"weight": torch.full((width, width), 127).char(), "scale": torch.tensor(1.0)},
    )
    return 127 if multiply(torch.ones(2, width)).min() > 126 * width else 63


@cache
def _share_one_heap() -> None:
    """Each layer would keep a heap of its own, and without any, every run faults in fresh pages."""
    memory = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(memory, onnxruntime.OrtArenaCfg({}))


def _compiled(steps: str, constants: Mapping[str, Tensor]) -> Callable[[Tensor], Tensor]:
    """A function of one sentence's states, [n, width], which runs on the calling thread."""
    model = onnx.parser.parse_model(_GRAPH.format(steps=steps))
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(value.detach().numpy(), name)
        for name, value in constants.items()
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would plan anew for every length of sentence.
    _share_one_heap()
    options.add_session_config_entry("session.use_env_allocators", "1")
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    return lambda states: torch.from_numpy(
        session.run(None, {"states": states[None].numpy()})[0][0]
    )
