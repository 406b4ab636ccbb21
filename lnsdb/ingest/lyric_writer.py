"""Bags of words into the database: each distinct one once, with its words, statistics, sketch and score."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.ingest.families import regroup_families
from lnsdb.ingest.sealed_bags import prepare_songs
from lnsdb.meaning import forget_vectors
from lnsdb.novelty import (
    BANDS,
    WORD_BITS,
    Frequencies,
    Prepared,
    Vocabulary,
    WordCounter,
    look_up_scores,
    number_lyrics,
    over_lyrics,
    statistics_table,
)
from lnsdb.numbering import Numbering
from lnsdb.store import append, fetch, run, value
from lnsdb.text import Language, Workers

# A word that a release withheld is stored as this mark and its hash.
UNSPELLED = "#"


class LyricWriter:
    """Call `write` for each batch, and then `finish`."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.broken_seals = 0
        self._connection = connection
        self._lyrics = self._numbering("select fingerprint, lyric_id from lyric_bags", first=1)
        self._words = self._numbering("select word_hash, word_id from words", first=0)
        self._first_lyric_id = self._lyrics.next_id
        self._has_unspelled = value(connection, "select bool_or(starts_with(word, ?)) from words", UNSPELLED)

    def write(self, batch: Prepared) -> pa.Array:
        """Store the bags not seen before, and return every bag's lyric_id: null for an empty one."""
        lyric_ids, new = number_lyrics(self._lyrics, batch.fingerprints, batch.statistics)
        if self._has_unspelled:
            met = _words(batch.vocabulary, np.unique(batch.bags.word_ids))
            if run(self._connection, "ingest/spell_words", met=met, mark=UNSPELLED) != [(0,)]:
                forget_vectors(self._connection)  # They lack the words that have only now been spelled.
        if new.any():
            identity = {"lyric_id": lyric_ids[new], "fingerprint": batch.fingerprints[new]}
            bags = batch.bags.where(new)
            offsets = bags.offsets.astype(np.int32)
            lists = {
                "word_ids": pa.ListArray.from_arrays(offsets, self._store_words(batch.vocabulary, bags.word_ids)),
                "counts": pa.ListArray.from_arrays(offsets, bags.counts),
            }
            sketches = {
                "bands": pa.FixedSizeListArray.from_arrays(batch.bands[new].ravel(), BANDS),
                "word_bits": pa.Array.from_buffers(
                    pa.binary(WORD_BITS // 8), len(bags), [None, pa.py_buffer(batch.word_bits[new])]
                ),
            }
            append(self._connection, "lyric_bags", pa.table(identity | lists))
            append(self._connection, "lyric_sketches", pa.table(identity | sketches))
            append(self._connection, "lyric_statistics", statistics_table(lyric_ids[new], batch.statistics, new))
        return pa.array(lyric_ids, mask=lyric_ids == 0)

    def write_texts(
        self,
        language: Language,
        batches: Iterable[pa.RecordBatch],
        workers: Workers,
        describe: Callable[[pa.RecordBatch, Prepared], dict[str, pa.Array]] | None = None,
    ) -> Iterator[pa.RecordBatch]:
        """Clean and store the `lyrics` of batches of songs, which need `title`, `prose` and `text_hash` too.

        Each comes back with not_a_lyric, lyric_id and the columns of `describe`, which runs on the threads that clean.
        """
        frequencies = Frequencies.of(self._connection)

        def prepare(counter: WordCounter, songs: pa.RecordBatch) -> tuple[dict[str, pa.Array], Prepared, int]:
            not_a_lyric, prepared, broken = prepare_songs(counter, songs)
            described = describe(songs, prepared) if describe else {}
            return {"not_a_lyric": pa.array(not_a_lyric)} | described, prepared, broken

        for songs, (columns, prepared, broken) in over_lyrics(prepare, language, frequencies, batches, workers):
            self.broken_seals += broken
            if prepared.packed_orders is not None:
                orders = pa.table({"text_hash": songs["text_hash"], "packed": prepared.packed_orders})
                append(self._connection, "word_orders", orders.drop_null())
            for name, column in (columns | {"lyric_id": self.write(prepared)}).items():
                songs = songs.append_column(name, column)
            yield songs

    def finish(self) -> None:
        has_new = self._lyrics.next_id > self._first_lyric_id
        # What follows needs their memory.
        del self._lyrics, self._words
        if has_new:
            look_up_scores(self._connection, self._first_lyric_id)
            bands = fetch(self._connection, "ingest/new_bands", first_lyric_id=self._first_lyric_id)
            regroup_families(self._connection, bands)

    def _numbering(self, statement: str, first: int) -> Numbering:
        keys, ids = self._connection.execute(statement).fetchnumpy().values()
        return Numbering(np.asarray(keys), np.asarray(ids, np.int64), first)

    def _store_words(self, vocabulary: Vocabulary, word_ids: NDArray[np.int32]) -> NDArray[np.int32]:
        """The database's id for each of the vocabulary's, adding the words that it lacks."""
        hashes = vocabulary.facts().hashes
        stored_ids = np.zeros(len(hashes), np.int32)
        stored_ids[word_ids] = 1
        used = stored_ids.nonzero()[0]
        # In hash order, which does not depend on what else this process has seen.
        used = used[hashes[used].argsort()]
        stored_ids[used], firsts = self._words.number(hashes[used])
        if len(new := used[firsts]):
            append(
                self._connection, "words", _words(vocabulary, new).append_column("word_id", pa.array(stored_ids[new]))
            )
        return stored_ids.take(word_ids)


def _words(vocabulary: Vocabulary, word_ids: NDArray[np.integer]) -> pa.Table:
    facts = vocabulary.facts()
    columns = vocabulary.spell(word_ids), facts.hashes[word_ids], facts.in_dictionary[word_ids]
    return pa.table(list(columns), ["word", "word_hash", "in_dictionary"])
