"""Tell which incoming records an earlier load already holds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.files import SourceFile
from lnsdb.numbering import Repeats, hashes_of
from lnsdb.store import append, fetch, run

_NAMES = ("external_id", "artist", "title", "album", "year", "genre")
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class KnownRecords:
    """Sifts the batches of one load, in order.

    A record's key is its content and how many identical ones came before it in its file. So identical
    rows stay separate records, and the same file gives the same keys when it is loaded again.
    """

    def __init__(self, connection: DuckDBPyConnection, files: Sequence[SourceFile], naming: str) -> None:
        self.first_records: dict[int, int] = {}
        self.skipped = 0
        self.renamed = 0
        self._connection = connection
        self._files = files
        self._naming = naming
        self._repeats = Repeats()
        earlier = connection.execute("select path, first_record from sources where first_record is not null").fetchall()
        self._earlier = set(chain.from_iterable(earlier))
        connection.execute("create or replace temp table found_again (song_id bigint)")

    def new_in(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return filter(len, map(self._sift, filter(len, batches)))

    def _sift(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        """The new records, with their record_key, text_hash and the options that named them."""
        text_hashes = _hashes(batch["lyrics"])
        content = _hashes(_metadata(batch)) ^ text_hashes
        sources = batch["source"].to_numpy()
        repeats = self._repeats.count(content + sources.astype(np.uint64) * _ODD_MULTIPLIER)
        keys = content + repeats.astype(np.uint64) * _ODD_MULTIPLIER
        distinct_sources, firsts, source_of_row = np.unique(sources, return_index=True, return_inverse=True)
        first_records = [
            self.first_records.setdefault(source, key)
            for source, key in zip(distinct_sources.tolist(), keys[firsts].tolist(), strict=True)
        ]
        batch = batch.append_column("record_key", pa.array(keys)).append_column("text_hash", pa.array(text_hashes))
        batch = batch.append_column("naming", pa.repeat(self._naming, len(batch)))
        paths = [self._files[source].path for source in distinct_sources]
        if self._earlier.isdisjoint([*paths, *first_records]):
            return batch

        whole = pa.array([self._files[source].whole for source in distinct_sources])
        incoming = (
            batch.select(["position", "record_key", "text_hash", *_NAMES])
            .append_column("whole", whole.take(source_of_row))
            .append_column("row", pa.array(np.arange(len(batch))))
            .append_column("path", pa.array(paths).take(source_of_row))
            .append_column("first_record", pa.array(first_records, pa.uint64()).take(source_of_row))
        )
        is_new = np.ones(len(batch), bool)
        is_new[self._find("ingest/known_records", incoming)["row"].to_numpy()] = False
        if is_new.any():
            changed = self._find("ingest/changed_records", incoming.filter(is_new), naming=self._naming)
            self._rename(batch, changed.filter(changed["renamed"]))
            is_new[changed["row"].to_numpy()] = False
        return batch.filter(is_new)

    def _find(self, query: str, incoming: pa.RecordBatch, **parameters: str) -> pa.Table:
        found = fetch(self._connection, query, incoming=incoming, **parameters)
        append(self._connection, "found_again", found.select(["song_id"]))
        self.skipped += len(found)
        return found

    def _rename(self, batch: pa.RecordBatch, known: pa.Table) -> None:
        if len(known):
            rows = batch.take(known["row"].combine_chunks()).append_column("song_id", known["song_id"].combine_chunks())
            run(self._connection, "ingest/rename_songs", renamed=rows)
            self.renamed += len(known)


def _metadata(batch: pa.RecordBatch) -> pa.Array:
    extra = batch["extra"]
    cells = pa.ListArray.from_arrays(extra.offsets, pc.binary_join_element_wise(extra.keys, extra.items, "\x1e"))
    fields = [batch[name].cast(pa.string()) for name in _NAMES]
    return pc.binary_join_element_wise(*fields, pc.binary_join(cells, "\x1f"), "\x1f", null_handling="replace")


def _hashes(strings: pa.Array) -> NDArray[np.uint64]:
    return hashes_of(strings.view(pa.binary()).fill_null(b"").to_pylist())
