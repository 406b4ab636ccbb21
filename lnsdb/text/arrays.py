"""Between Arrow and NumPy or lists, by their buffers.

Arrow's own conversions import pandas wherever it is installed, which takes longer than scoring a song.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray


class Growing:
    """An array that is added to in linear time. `values` taken earlier stay as they were."""

    def __init__(self, dtype: DTypeLike) -> None:
        self.values = self._room = np.zeros(0, dtype)

    def extend(self, values: Sequence[Any] | NDArray[Any]) -> None:
        start, stop = len(self.values), len(self.values) + len(values)
        if stop > len(self._room):
            self._room = np.empty(2 * stop, self._room.dtype)
            self._room[:start] = self.values
        self._room[start:stop] = values
        self.values = self._room[:stop]


def strings(texts: Sequence[str]) -> pa.Array:
    return pack(pa.string(), list(map(str.encode, texts)))


def take(array: pa.Array, indices: NDArray[np.integer[Any]]) -> pa.Array:
    return array.take(wrap(indices))


def encode(array: pa.Array) -> tuple[pa.Array, NDArray[np.int32]]:
    """The distinct values, in order of appearance, and which of them each value is."""
    encoded = array.dictionary_encode()
    return encoded.dictionary, np.frombuffer(encoded.indices.buffers()[1] or b"", np.int32, len(array))


def distinct(numbers: NDArray[Any]) -> tuple[list[int], NDArray[np.int32]]:
    """`encode` for numbers. Faster than np.unique, which sorts."""
    values, which = encode(wrap(numbers))
    return values.to_pylist(), which


def regroup(array: pa.Array, offsets: NDArray[np.int64]) -> pa.Array:
    """Binary strings joined in runs: string i of the result is array[offsets[i]:offsets[i + 1]]."""
    byte_offsets, data = unpack(array)
    return cut(pa.binary(), data, byte_offsets.take(offsets))


def unpack(array: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """The offsets, counted from 0, and the bytes of a string or binary array."""
    _, offset_buffer, data = array.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(array) + 1, array.offset * 4)
    used = np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]]
    return (offsets - offsets[0] if offsets[0] else offsets), used


def pack(kind: pa.DataType, values: list[bytes]) -> pa.Array:
    offsets = np.zeros(len(values) + 1, np.int32)
    np.fromiter(map(len, values), np.int32, len(values)).cumsum(out=offsets[1:])
    return cut(kind, b"".join(values), offsets)


def cut(kind: pa.DataType, data: bytes | NDArray[np.uint8], offsets: NDArray[np.int32]) -> pa.Array:
    return pa.Array.from_buffers(kind, len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])


def wrap(numbers: NDArray[Any]) -> pa.Array:
    kind = pa.from_numpy_dtype(numbers.dtype)
    return pa.Array.from_buffers(kind, len(numbers), [None, pa.py_buffer(numbers)])
