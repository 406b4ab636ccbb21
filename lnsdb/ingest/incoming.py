"""A reader's rows into an Intake.

A text that the database has, with the same title and `prose`, is neither cleaned nor stored again.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.files import NAME_COLUMNS, SEALED_BAG
from lnsdb.ingest.described import describe, store_descriptions
from lnsdb.ingest.intake import Intake
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.numbering import hashes_of
from lnsdb.store import MEMORY_TO_STREAM, fetch, memory_limited
from lnsdb.text import Language, Workers


class IncomingRows:
    """`first_records` has a hash of each source's first row, by which a copy of a file is known."""

    def __init__(self, connection: DuckDBPyConnection, intake: Intake) -> None:
        self.first_records: dict[int, int] = {}
        self._connection = connection
        self._intake = intake
        self._next_row_id = intake.last_song_id + 1

    def add_texts(
        self, language: Language, batches: Iterable[pa.RecordBatch], writer: LyricWriter, workers: Workers
    ) -> None:
        with memory_limited(self._connection, MEMORY_TO_STREAM):
            for batch in writer.write_texts(language, self._with_new_texts(batches), workers, describe):
                self._intake.add_texts(batch)
                self._intake.add_rows(store_descriptions(self._connection, batch).drop_columns(["lyrics", SEALED_BAG]))

    def add_bags(self, batches: Iterable[pa.RecordBatch]) -> None:
        """Rows that have their lyric_id already, and no text."""
        for batch in batches:
            self._intake.learn_decimal_marks(batch)
            batch = batch.append_column("is_wanted", pa.repeat(True, len(batch)))
            batch = batch.append_column("prose", pa.repeat(False, len(batch)))
            self._intake.add_rows(self._numbered(batch, np.zeros(len(batch), np.uint64), has_text=False))

    def _with_new_texts(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """The rows that need cleaning. The others go straight to the intake."""
        known = fetch(self._connection, "ingest/intake/stored_texts")
        stored = np.sort(_cleaning_keys(known["text_hash"].to_numpy(), known))
        for batch in filter(len, batches):
            self._intake.learn_decimal_marks(batch)
            if not self._intake.last_song_id and batch["is_wanted"].false_count:
                batch = batch.filter(batch["is_wanted"])
            hashes = text_hashes(batch["lyrics"])
            batch = self._numbered(batch, hashes, has_text=True)
            keys = _cleaning_keys(hashes, batch) if len(stored) else hashes
            is_stored = stored.searchsorted(keys, "right") > stored.searchsorted(keys)
            # No text and an empty one have the same hash.
            is_new = pc.or_(pa.array(~is_stored), pc.equal(batch["lyrics"], "").fill_null(True))
            is_cleaned = pc.and_(is_new, batch["is_wanted"])
            if is_cleaned.false_count:
                # An unwanted row keeps its song from being taken for another row's.
                self._intake.add_rows(batch.drop_columns(["lyrics", SEALED_BAG]).filter(pc.invert(is_cleaned)))
                batch = batch.filter(is_cleaned)
            if len(batch):
                yield batch

    def _numbered(self, batch: pa.RecordBatch, hashes: NDArray[np.uint64], *, has_text: bool) -> pa.RecordBatch:
        sources, firsts = np.unique(batch["source"].to_numpy(), return_index=True)
        records = text_hashes(_cells(batch.select([*NAME_COLUMNS, "extra"]).take(firsts))) ^ hashes[firsts]
        for source, record in zip(sources.tolist(), records.tolist(), strict=True):
            self.first_records.setdefault(source, record)
        row_ids = np.arange(self._next_row_id, self._next_row_id + len(batch))
        self._next_row_id += len(batch)
        added = {"row_id": row_ids, "text_hash": hashes, "has_text": np.full(len(batch), has_text)}
        return pa.record_batch(dict(zip(batch.column_names, batch.columns, strict=True)) | added)


def text_hashes(texts: pa.Array) -> NDArray[np.uint64]:
    return hashes_of(texts.view(pa.binary()).fill_null(b"").to_pylist())


def _cleaning_keys(texts: NDArray[np.uint64], songs: pa.Table | pa.RecordBatch) -> NDArray[np.uint64]:
    """A hash of all that decides a song's lyric, given that of its text."""
    titles = hashes_of(songs["title"].cast(pa.binary()).fill_null(b"").to_pylist())
    # The factor keeps a text that is its own title from cancelling out.
    return texts + np.uint64(3) * titles + songs["prose"].to_numpy(zero_copy_only=False)


def _cells(rows: pa.RecordBatch) -> pa.Array:
    """All that each row says besides its lyric, as one string. Databases hold hashes of this spelling."""
    extra = rows["extra"]
    cells = pa.ListArray.from_arrays(extra.offsets, pc.binary_join_element_wise(extra.keys, extra.items, "\x1e"))
    fields = [rows[name].cast(pa.string()) for name in NAME_COLUMNS]
    return pc.binary_join_element_wise(*fields, pc.binary_join(cells, "\x1f"), "\x1f", null_handling="replace")
