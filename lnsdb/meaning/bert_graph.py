"""An ONNX graph for a BERT encoder that is published only as safetensors weights."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

_RUNTIME = "com.microsoft"
# Seven bits, since with eight the sums overflow on processors that lack VNNI.
_LARGEST_WEIGHT = 63


def bert_graph(config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> bytes:
    """From one text's `input_ids` to its tokens' vectors, with the large products in integers."""
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError("only BERT models load without an ONNX export")
    graph = _Graph(config, weights)
    tokens = graph.embed("input_ids")
    for layer in range(config["num_hidden_layers"]):
        tokens = graph.layer(tokens, f"encoder.layer.{layer}")
    inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None])]
    outputs = [helper.make_tensor_value_info(tokens, TensorProto.FLOAT, None)]
    return helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=9,
    ).SerializeToString()


class _Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> None:
        self._config = config
        self._weights = {name: array.astype(np.float32, copy=False) for name, array in weights.items()}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def embed(self, ids: str) -> str:
        words, positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        places = self._node("Slice", positions + types[0], [0], self._node("Shape", ids, start=1))
        return self._normalised(self._node("Gather", words, ids), places, "embeddings")

    def layer(self, tokens: str, name: str) -> str:
        heads = self._config["num_attention_heads"]
        size = self._config["hidden_size"] // heads

        def by_head(role: str, order: Sequence[int]) -> str:
            split = self._node("Reshape", self._dense(tokens, f"{name}.attention.self.{role}"), [1, -1, heads, size])
            return self._node("Transpose", split, perm=order)

        products = self._node("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        attention = self._node("Softmax", self._node("Mul", products, np.float32(size**-0.5)))
        attended = self._node("MatMul", attention, by_head("value", [0, 2, 1, 3]))
        joined = self._node("Reshape", self._node("Transpose", attended, perm=[0, 2, 1, 3]), [1, -1, heads * size])
        tokens = self._normalised(
            tokens, self._dense(joined, f"{name}.attention.output.dense"), f"{name}.attention.output"
        )
        widened = self._node("Gelu", self._dense(tokens, f"{name}.intermediate.dense"))
        return self._normalised(tokens, self._dense(widened, f"{name}.output.dense"), f"{name}.output")

    def _dense(self, tokens: str, name: str) -> str:
        weights, bias = self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"]
        steps = np.abs(weights).max(axis=0).clip(1e-12) / _LARGEST_WEIGHT
        rounded = np.round(weights / steps).astype(np.int8)
        return self._node("DynamicQuantizeMatMul", tokens, rounded, steps, "", bias, domain=_RUNTIME)

    def _normalised(self, tokens: str, added: str, name: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self._node("Add", tokens, added)
        return self._node("LayerNormalization", total, scale, shift, epsilon=self._config["layer_norm_eps"])

    def _node(self, operator: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [result := f"node{len(self.nodes)}"], **attributes))
        return result

    def _constant(self, values: ArrayLike) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(values), name := f"constant{len(self.constants)}"))
        return name
