"""Texts to vectors, by a pretrained sentence encoder on ONNX Runtime."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.text.terms import english_stop_words

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# The 8-bit weights classify subjects as well as the full ones, in under half the time.
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_LINE_WORDS = 24
_VERSE_WORDS = 48
_PAGE_WORDS = 192
_MOST_WORDS = 1536
_MOST_CHUNK_TOKENS = 256
# Part of the fingerprint. Raise it when `readings` changes, or old vectors would mix with new ones.
_READINGS_VERSION = 1


class Encoder:
    """A model from huggingface.co or a folder. Vectors with the same `fingerprint` can be compared."""

    def __init__(self, model: str) -> None:
        try:
            import huggingface_hub  # noqa: F401
            import onnxruntime
            import tokenizers
        except ImportError:
            raise LnsdbError(
                "This needs the sentence encoder. Install it with `pip install 'lnsdb[embed]'`, "
                "or evaluate and train with --method paper."
            ) from None
        vocabulary, graph = _find(model, ["tokenizer.json"]), _find(model, _GRAPHS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
            tokenizer.padding = None
            tokenizer.truncation = tokenizers.Truncation(max_length=_MOST_CHUNK_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.width = len(self._encode_chunk("song"))
        except Exception as error:  # Neither library has a base class for its errors.
            reason = str(error).partition("\n")[0]
            raise LnsdbError(
                f"{model}: not a usable sentence encoder ({reason}). Name another with --model."
            ) from error
        self.fingerprint = xxhash.xxh3_64_hexdigest(
            graph.read_bytes() + vocabulary.read_bytes(), _READINGS_VERSION
        )

    def encode(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """For each text, the weighted mean of its chunks' unit vectors; zeros if it has no words."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.reshape(list(pool.map(self._encode_text, texts)), (len(texts), self.width))

    def _encode_text(self, text: str) -> NDArray[np.float64]:
        weights = readings(text)
        vectors = (weight * self._encode_chunk(chunk) for chunk, weight in weights.items())
        return sum(vectors, np.zeros(self.width)) / (sum(weights.values()) or 1)

    def _encode_chunk(self, chunk: str) -> NDArray[np.float64]:
        # One chunk a run: an 8-bit model rounds a batch on one scale, so neighbours would change the vector.
        ids = np.array([self._tokenizer.encode(chunk).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [output, *_] = self._session.run(None, {name: feed[name] for name in self._inputs})
        vector = output.reshape(-1, output.shape[-1]).mean(axis=0, dtype=np.float64)
        return vector / np.linalg.norm(vector)


def readings(text: str) -> dict[str, float]:
    """The chunks to encode, with their weights: verse by verse, page by page, and its content words alone."""
    words = text.split()
    if len(words) <= _LINE_WORDS:
        return {" ".join(words): 1.0} if words else {}
    content = list(
        dict.fromkeys(word for each in words if (word := each.strip(",")) not in english_stop_words())
    )
    weights: dict[str, float] = defaultdict(float)
    for weight, read in (
        (1.0, chunks(words, _VERSE_WORDS)),
        (0.4, chunks(words, _PAGE_WORDS)),
        (0.4, chunks(content, _VERSE_WORDS)),
    ):
        for chunk in read:
            weights[chunk] += weight / len(read)
    return weights


def chunks(words: Sequence[str], longest: int) -> list[str]:
    """Equally long runs of words. Of a very long text, some from all along it."""
    count = -(-len(words) // longest)
    kept = np.linspace(0, count - 1, min(count, _MOST_WORDS // longest)).round().astype(int).tolist()
    return [" ".join(words[at * len(words) // count : (at + 1) * len(words) // count]) for at in kept]


def _find(model: str, names: Sequence[str]) -> Path:
    """The first of these files that the model has."""
    from huggingface_hub import errors as hub_errors
    from huggingface_hub import hf_hub_download

    folder = Path(model)
    if folder.is_dir():
        for name in names:
            if (folder / name).is_file():
                return folder / name
        raise LnsdbError(
            f"{model}: the folder has no {names[-1]}. Export the model to ONNX, with its tokenizer."
        )
    # What is already downloaded comes first, so that a stored model keeps its encoder and needs no network.
    for downloaded in (True, False):
        for name in names:
            try:
                return Path(hf_hub_download(model, name, local_files_only=downloaded))
            except (OSError, ValueError, hub_errors.EntryNotFoundError):
                continue
    raise LnsdbError(
        f"{model}: no such folder, and huggingface.co gave no {names[-1]} by that name. "
        "Check the name and the network, or give a folder with --model."
    )
