"""Texts to vectors, by pretrained encoders through sentence-transformers."""

import os
from collections.abc import Sequence
from functools import partialmethod
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter

DEFAULT_MODELS = ("sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130",)
CHUNK_WORDS = 100
_MOST_WORDS = 1536
_BATCH_CHUNKS = 16
# A model's settings, vocabulary and weights, without its exports for other runtimes.
_FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
_EXPORTS = ["onnx/*", "openvino/*", ".*"]


class Encoder:
    """Models side by side, each a folder or a NAME[@REVISION] on huggingface.co.

    Vectors of one `fingerprint` can be compared. `places` finds the same models again, whatever is published later.
    """

    def __init__(self, models: Sequence[str]) -> None:
        if not find_spec("sentence_transformers"):
            raise LnsdbError(
                "This needs a sentence encoder. Install it with `pip install 'lnsdb[embed]'`, ",
                Message("or evaluate and train with ", Parameter("method", "fast"), "."),
            )
        from huggingface_hub import constants

        # The hub reads the variable once, at an import that the caller may have made already.
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        constants.HF_HUB_DISABLE_TELEMETRY = True
        self._models = [_Model(model) for model in models]
        self.shape = len(models), max(model.width for model in self._models)
        self.fingerprint = "-".join(model.fingerprint for model in self._models)
        self.places = [model.place for model in self._models]

    def encode(self, texts: Sequence[str], *, as_queries: bool = False) -> NDArray[np.float64]:
        """Text × model × component: the mean unit vector of each text's `chunks`.

        Zeros fill up the narrower models, and stand for a text without words.
        """
        parts = [chunks(text, CHUNK_WORDS) for text in texts]
        offsets = np.cumsum([0, *map(len, parts)])
        vectors = np.zeros((len(texts), *self.shape))
        for column, model in enumerate(self._models):
            encoded = model.encode([chunk for of_text in parts for chunk in of_text], as_queries)
            for row, (start, end) in enumerate(pairwise(offsets)):
                if end > start:
                    vectors[row, column, : model.width] = encoded[start:end].mean(axis=0)
        return vectors


class _Model:
    def __init__(self, model: str) -> None:
        folder, self.place = _fetched(model)

        import torch
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

        had_bars = logging.is_progress_bar_enabled()
        logging.disable_progress_bar()
        try:
            self._network = SentenceTransformer(str(folder), local_files_only=True)
            # Nearly four times as fast where the processor has it, and far slower where it is emulated.
            if self._network.device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16"):
                self._network.to(torch.bfloat16)
            self.width = self.encode(["song"], as_queries=False).shape[1]
        except Exception as error:  # These libraries have no base class for their errors.
            raise LnsdbError(
                f"{model}: not a model that sentence-transformers can run ({_reason(error)}). ",
                Message("Name another with ", Parameter("model"), "."),
            ) from error
        finally:
            if had_bars:
                logging.enable_progress_bar()
        self.fingerprint = _fingerprint(folder)

    def encode(self, texts: list[str], as_queries: bool) -> NDArray[np.float64]:
        """Unit vectors, by the model's own prompts and pooling."""
        encode = self._network.encode_query if as_queries else self._network.encode_document
        vectors = np.array(encode(texts, batch_size=_BATCH_CHUNKS, show_progress_bar=False), np.float64)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def chunks(text: str, longest: int) -> list[str]:
    """Equally long runs of at most `longest` words. Of a very long text, some from all along it.

    In a text of several lines, the first is a heading, which opens every run.
    """
    heading, _, body = text.partition("\n")
    if not body:
        heading, body = "", heading
    words = body.split()
    count = -(-len(words) // longest)
    kept = np.linspace(0, count - 1, min(count, _MOST_WORDS // longest)).round().astype(int).tolist()
    opening = f"{heading}. " if heading else ""
    return [opening + " ".join(words[at * len(words) // count : (at + 1) * len(words) // count]) for at in kept]


def _fetched(model: str) -> tuple[Path, str]:
    """The model's folder and its lasting name. A revision that was downloaded whole needs no network."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import tqdm

    class DelayedBar(tqdm):  # type: ignore[misc]
        """Shows a download, but not a look into the cache."""

        __init__ = partialmethod(tqdm.__init__, delay=2)

    if Path(model).is_dir():
        return Path(model), model
    name, _, revision = model.partition("@")
    try:
        folder = Path(
            snapshot_download(
                name, revision=revision or None, allow_patterns=_FILES, ignore_patterns=_EXPORTS, tqdm_class=DelayedBar
            )
        )
    except HFValidationError as error:
        advice = Message("Give a folder or a NAME[@REVISION] of huggingface.co with ", Parameter("model"), ".")
        raise LnsdbError(f"{model}: no such folder. ", advice) from error
    except Exception as error:  # The client lets its HTTP library's errors through.
        raise LnsdbError(
            f"{model}: no such folder, and it could not be downloaded from huggingface.co ({_reason(error)}). ",
            Message("Check the name and the network and try again, or give a folder with ", Parameter("model"), "."),
        ) from error
    return folder, f"{name}@{folder.name}"


def _fingerprint(folder: Path) -> str:
    """Of the files, so that it is the same in any folder, and under any version of the libraries."""
    from huggingface_hub.utils import filter_repo_objects

    digest = xxhash.xxh3_64(seed=CHUNK_WORDS)
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    for path in filter_repo_objects(paths, allow_patterns=[*_FILES, "*.bin"], ignore_patterns=_EXPORTS):
        with (folder / path).open("rb") as file:
            while block := file.read(2**24):
                digest.update(block)
    return digest.hexdigest()


def _reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
