"""Between Arrow's arrays and NumPy's."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def unpack(array: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """The offsets, counted from 0, and the bytes of a string or binary array, without a copy."""
    _, offset_buffer, data = array.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(array) + 1, array.offset * 4)
    used = np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]]
    return (offsets - offsets[0] if offsets[0] else offsets), used


def cut(kind: pa.DataType, data: bytes | NDArray[np.uint8], offsets: NDArray[np.int32]) -> pa.Array:
    return pa.Array.from_buffers(kind, len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])


def distinct_rows(bits: NDArray[np.uint64]) -> tuple[list[int], NDArray[np.int32]]:
    """The distinct rows, each as one number, and which of them each row is."""
    rows = pa.Array.from_buffers(pa.binary(8 * bits.shape[1]), len(bits), [None, pa.py_buffer(bits.ravel())])
    encoded = rows.dictionary_encode()
    return [int.from_bytes(row, "little") for row in encoded.dictionary.to_pylist()], encoded.indices.to_numpy()


def replaced(array: pa.Array, positions: NDArray[np.integer], values: pa.Array) -> pa.Array:
    """The array with these values at these positions."""
    if not len(positions):
        return array
    order = np.arange(len(array), dtype=np.int32)
    order[positions] = np.arange(len(array), len(array) + len(positions))
    return pa.concat_arrays([array, values]).take(order)


class GrowingArray:
    """`values` can be extended in linear time. Extending leaves alone what a reader has taken of it."""

    def __init__(self, dtype: type[np.generic], *row_shape: int) -> None:
        self._room = self.values = np.zeros((0, *row_shape), dtype)

    def __len__(self) -> int:
        return len(self.values)

    def extend(self, new: NDArray[Any]) -> None:
        start, end = len(self), len(self) + len(new)
        if end > len(self._room):
            room = np.empty((2 * end, *self._room.shape[1:]), self._room.dtype)
            room[:start] = self.values
            self._room = room
        self._room[start:end] = new
        self.values = self._room[:end]
