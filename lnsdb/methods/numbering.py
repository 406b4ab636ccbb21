"""Running numbers for hashes, in 16 bytes each, where a dict would take 100."""

import numpy as np
from numpy.typing import NDArray


class Numbering:
    """Gives each distinct key an id, in order of first sight."""

    def __init__(self, keys: NDArray[np.uint64] | None = None, ids: NDArray[np.int64] | None = None, first: int = 0):
        # Sorted runs, each at least twice the next, so that adding costs a logarithm and not a copy of all.
        self._runs: list[tuple[NDArray[np.uint64], NDArray[np.int64]]] = []
        self.next_id = first
        if keys is not None and ids is not None and len(keys):
            order = keys.argsort()
            self._runs.append((keys[order], ids[order]))
            self.next_id = int(ids.max()) + 1

    def number(self, keys: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The id of each key, and the positions at which new keys first stand."""
        distinct, first_seen, inverse = np.unique(keys, return_index=True, return_inverse=True)
        ids = np.full(len(distinct), -1)
        for run_keys, run_ids in self._runs:
            at = np.minimum(run_keys.searchsorted(distinct), len(run_keys) - 1)
            found = run_keys[at] == distinct
            ids[found] = run_ids[at[found]]
        is_new = ids < 0
        positions = np.sort(first_seen[is_new])
        if len(positions):
            ids[inverse[positions]] = np.arange(self.next_id, self.next_id + len(positions))
            self.next_id += len(positions)
            self._add_run(distinct[is_new], ids[is_new])
        return ids[inverse], positions

    def _add_run(self, keys: NDArray[np.uint64], ids: NDArray[np.int64]) -> None:
        while self._runs and len(self._runs[-1][0]) < 2 * len(keys):
            run_keys, run_ids = self._runs.pop()
            keys, ids = np.concatenate([run_keys, keys]), np.concatenate([run_ids, ids])
            order = keys.argsort(kind="stable")
            keys, ids = keys[order], ids[order]
        self._runs.append((keys, ids))


class Repeats:
    """Counts how often each key has come before."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._seen = np.zeros(0, np.int64)

    def count(self, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        ids, _ = self._numbering.number(keys)
        if self._numbering.next_id > len(self._seen):
            self._seen = np.concatenate([self._seen, np.zeros(self._numbering.next_id, np.int64)])
        order = ids.argsort(kind="stable")
        repeats = self._seen[ids]
        repeats[order] += np.arange(len(ids)) - ids[order].searchsorted(ids[order])
        np.add.at(self._seen, ids, 1)
        return repeats
