"""Arrow's strings as NumPy's offsets and bytes, without a copy."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def encode(array: pa.Array) -> tuple[pa.Array, NDArray[np.int32]]:
    """The distinct values, in order of appearance, and which of them each value is."""
    encoded = array.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def distinct(numbers: NDArray[Any]) -> tuple[list[int], NDArray[np.int32]]:
    """`encode` for numbers. Faster than np.unique, which sorts."""
    values, which = encode(pa.array(numbers))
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


def cut(kind: pa.DataType, data: bytes | NDArray[np.uint8], offsets: NDArray[np.int32]) -> pa.Array:
    return pa.Array.from_buffers(kind, len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])
