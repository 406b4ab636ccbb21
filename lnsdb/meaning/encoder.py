"""Texts to vectors, by pretrained sentence encoders on ONNX Runtime."""

import json
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter
from lnsdb.parallel import cores

# Trained in different ways, the two make different mistakes.
DEFAULT_MODELS = ("Xenova/all-MiniLM-L6-v2", "intfloat/e5-small-v2")
EXTRA_MODULES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_EXPORTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WEIGHTS = "model.safetensors"
_MOST_WORDS = 1536
_MOST_CHUNK_TOKENS = 256


class Encoder:
    """Models from huggingface.co or folders, side by side. Vectors of one `fingerprint` can be compared."""

    def __init__(self, models: Sequence[str]) -> None:
        if not all(map(find_spec, EXTRA_MODULES)):
            raise LnsdbError(
                "This needs the sentence encoder. Install it with `pip install 'lnsdb[embed]'`, ",
                Message("or evaluate and train with ", Parameter("method", "paper"), "."),
            )
        self._models = [_Model(model) for model in models]
        self.shape = len(models), max(model.width for model in self._models)
        self.fingerprint = "-".join(model.fingerprint for model in self._models)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Text × model × component. Zeros fill up the narrower models, and stand for a text without words."""
        vectors = np.zeros((len(texts), *self.shape))
        with ThreadPoolExecutor(cores()) as pool:
            for place, model in enumerate(self._models):
                for row, vector in enumerate(pool.map(model.encode, texts)):
                    vectors[row, place, : model.width] = vector
        return vectors


class _Model:
    def __init__(self, model: str) -> None:
        import onnxruntime
        import tokenizers

        # E5 models were trained on longer passages, each with this opening.
        is_e5 = re.search(r"\be5\b", Path(model).name, re.IGNORECASE)
        self._opening, self._chunk_words = ("query: ", 96) if is_e5 else ("", 48)
        vocabulary = _find(model, ["tokenizer.json"])
        # The default E5 is built from its weights even where a slower, full-precision export is on offer.
        source = _find(model, [_WEIGHTS] if model == DEFAULT_MODELS[1] else [*_EXPORTS, _WEIGHTS])
        config = _find(model, ["config.json"]) if source.name == _WEIGHTS else None
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
            tokenizer.padding = None
            tokenizer.truncation = tokenizers.Truncation(max_length=_MOST_CHUNK_TOKENS)
            self._tokenizer = tokenizer.compile()
            graph = _built(config, source) if config else source
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.width = len(self._encode_chunk("song"))
        except Exception as error:  # These libraries have no base class for their errors.
            reason = str(error).partition("\n")[0]
            raise LnsdbError(
                f"{model}: not a usable sentence encoder ({reason}). Name another with ", Parameter("model"), "."
            ) from error
        digest = xxhash.xxh3_64(vocabulary.read_bytes(), self._chunk_words)
        digest.update(source.read_bytes())
        self.fingerprint = digest.hexdigest()

    def encode(self, text: str) -> NDArray[np.float64]:
        """The mean of the unit vectors of the text's chunks."""
        vectors = [self._encode_chunk(chunk) for chunk in chunks(text, self._chunk_words)]
        return np.mean(vectors, axis=0) if vectors else np.zeros(self.width)

    def _encode_chunk(self, chunk: str) -> NDArray[np.float64]:
        # One chunk a run: an 8-bit model rounds a batch on one scale, so neighbours would change the vector.
        ids = np.array([self._tokenizer.encode(self._opening + chunk).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [output, *_] = self._session.run(None, {name: feed[name] for name in self._inputs})
        vector = output.reshape(-1, output.shape[-1]).mean(axis=0, dtype=np.float64)
        return vector / np.linalg.norm(vector)


def chunks(text: str, longest: int) -> list[str]:
    """Equally long runs of at most `longest` words. Of a very long text, some from all along it."""
    words = text.split()
    count = -(-len(words) // longest)
    kept = np.linspace(0, count - 1, min(count, _MOST_WORDS // longest)).round().astype(int).tolist()
    return [" ".join(words[at * len(words) // count : (at + 1) * len(words) // count]) for at in kept]


def _built(config: Path, weights: Path) -> bytes:
    from safetensors.numpy import load_file

    from lnsdb.meaning.bert_graph import bert_graph

    return bert_graph(json.loads(config.read_bytes()), load_file(weights))


def _find(model: str, names: Sequence[str]) -> Path:
    """The first of these files that the model has."""
    from huggingface_hub import errors as hub_errors
    from huggingface_hub import hf_hub_download

    wanted = " or ".join(names[-2:])
    folder = Path(model)
    if folder.is_dir():
        for name in names:
            if (folder / name).is_file():
                return folder / name
        raise LnsdbError(f"{model}: the folder has no {wanted}. Copy the model's files into it.")
    # What is already downloaded comes first, so that a stored model keeps its encoder and needs no network.
    for downloaded in (True, False):
        for name in names:
            try:
                return Path(hf_hub_download(model, name, local_files_only=downloaded))
            except (OSError, ValueError, hub_errors.EntryNotFoundError):
                continue
    raise LnsdbError(
        f"{model}: no such folder, and huggingface.co gave no {wanted} by that name. ",
        Message("Check the name and the network, or give a folder with ", Parameter("model"), "."),
    )
