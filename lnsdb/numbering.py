"""Running numbers for hashes. Looking up a whole array at once hides the memory latency that a dict waits out."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

_FREE = -1
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def hashes_of(values: Iterable[bytes]) -> NDArray[np.uint64]:
    """64 bits for each value, the same on every machine and in every version."""
    return np.fromiter(map(xxh3_64_intdigest, values), np.uint64)


class Numbering:
    """Gives each distinct key an id, in order of first sight. It is a hash table with linear probing."""

    def __init__(self, keys: NDArray[np.uint64] | None = None, ids: NDArray[np.int64] | None = None, first: int = 0):
        self.next_id = first
        self._count = 0
        self._keys, self._ids = np.zeros(1024, np.uint64), np.full(1024, _FREE)
        if keys is not None and ids is not None and len(keys):
            self._add(keys, ids)
            self.next_id = int(ids.max()) + 1

    def find(self, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        """The id of each key; negative for one not yet numbered."""
        return self._ids.take(self._slots(keys))

    def number(self, keys: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The id of each key, and the positions at which new keys first stand."""
        ids = self.find(keys)
        unknown = (ids == _FREE).nonzero()[0]
        if not len(unknown):
            return ids, unknown
        _, first_seen, inverse = np.unique(keys[unknown], return_index=True, return_inverse=True)
        firsts = unknown[first_seen]
        positions = np.sort(firsts)
        ids[positions] = np.arange(self.next_id, self.next_id + len(positions))
        ids[unknown] = ids[firsts[inverse]]
        self.next_id += len(positions)
        self._add(keys[positions], ids[positions])
        return ids, positions

    def _slots(self, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        """Where each key is, or the free slot where it would go."""
        last = len(self._ids) - 1
        slots = (keys * _SCATTER >> np.uint64(64 - last.bit_length())).view(np.int64)
        pending, at = np.arange(len(keys)), slots
        while len(pending := pending[(self._keys.take(at) != keys.take(pending)) & (self._ids.take(at) != _FREE)]):
            slots[pending] = at = (slots.take(pending) + 1) & last
        return slots

    def _add(self, keys: NDArray[np.uint64], ids: NDArray[np.int64]) -> None:
        self._count += len(keys)
        if 2 * self._count > len(self._ids):
            used = self._ids != _FREE
            keys, ids = np.append(self._keys[used], keys), np.append(self._ids[used], ids)
            size = 2 ** (2 * self._count).bit_length()
            self._keys, self._ids = np.zeros(size, np.uint64), np.full(size, _FREE)
        while len(keys):
            slots = self._slots(keys)
            self._keys[slots] = keys
            # Of the keys that want one slot, one gets it and the others try again.
            placed = self._keys.take(slots) == keys
            self._ids[slots[placed]] = ids[placed]
            keys, ids = keys[~placed], ids[~placed]
