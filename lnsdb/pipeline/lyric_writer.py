"""Bags of words into the database: each distinct one once, with its words, statistics, sketch and score."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.methods.bags import Bags
from lnsdb.methods.near_duplicates import BANDS, WORD_BITS, sketch
from lnsdb.methods.numbering import Numbering
from lnsdb.pipeline.families import regroup_families
from lnsdb.pipeline.vocabulary import Statistics, Vocabulary, statistics_table
from lnsdb.store.queries import append, value
from lnsdb.store.scores import look_up_scores
from lnsdb.text import RULES_VERSION


@dataclass(frozen=True)
class Prepared:
    """A batch of bags, with all that can be worked out without the database."""

    bags: Bags
    fingerprints: NDArray[np.uint64]
    statistics: Statistics
    bands: NDArray[np.uint32]
    word_bits: NDArray[np.uint8]


class LyricWriter:
    """Call `prepare` from any thread, `write` from the connection's, and `finish` once."""

    def __init__(self, connection: DuckDBPyConnection, vocabulary: Vocabulary) -> None:
        self._connection = connection
        self._vocabulary = vocabulary
        self._lyrics = self._numbering("select fingerprint, lyric_id from lyric_bags", first=1)
        self._words = self._numbering("select word_hash, word_id from words", first=0)
        self._first_lyric_id = self._lyrics.next_id
        self._stored_word_ids = np.zeros(0, np.int32)

    def prepare(self, bags: Bags) -> Prepared:
        return Prepared(
            bags, *self._vocabulary.statistics(bags), *sketch(bags, self._vocabulary.facts().hashes)
        )

    def write(self, batch: Prepared) -> pa.Array:
        """Store the bags not seen before, and return every bag's lyric_id: null for an empty one."""
        lyric_ids, new = number_lyrics(self._lyrics, batch.bags, batch.fingerprints)
        if new.any():
            identity = {"lyric_id": lyric_ids[new], "fingerprint": batch.fingerprints[new]}
            bags = batch.bags.where(new)
            offsets = bags.offsets.astype(np.int32)
            lists = {
                "word_ids": pa.ListArray.from_arrays(offsets, self._store_words(bags.word_ids)),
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
            append(
                self._connection, "lyric_statistics", statistics_table(lyric_ids[new], batch.statistics, new)
            )
        return pa.array(lyric_ids, mask=lyric_ids == 0)

    def finish(self) -> None:
        if self._lyrics.next_id > self._first_lyric_id:
            look_up_scores(self._connection, self._first_lyric_id)
            self._connection.execute(
                "create or replace temp table changed_bands as "
                "select unnest(bands) as band from lyric_sketches where lyric_id >= ?",
                [self._first_lyric_id],
            )
            regroup_families(self._connection)

    def _numbering(self, statement: str, first: int) -> Numbering:
        keys, ids = self._connection.execute(statement).fetchnumpy().values()
        return Numbering(np.asarray(keys), np.asarray(ids, np.int64), first)

    def _store_words(self, word_ids: NDArray[np.int32]) -> NDArray[np.int32]:
        """Turn the vocabulary's word ids into the database's, adding the words that it lacks."""
        facts = self._vocabulary.facts()
        if len(self._stored_word_ids) < len(facts.hashes):
            self._stored_word_ids = np.append(self._stored_word_ids, np.full(len(facts.hashes), -1, np.int32))
        stored = self._stored_word_ids.take(word_ids)
        unseen = (stored < 0).nonzero()[0]
        if len(unseen):
            # In hash order, because the vocabulary's own order depends on how its threads ran.
            hashes, at = np.unique(facts.hashes[word_ids[unseen]], return_index=True)
            own_ids = word_ids[unseen[at]]
            numbers, new = self._words.number(hashes)
            self._stored_word_ids[own_ids] = numbers
            stored[unseen] = self._stored_word_ids[word_ids[unseen]]
            rows = {
                "word_id": numbers[new],
                "word": pa.array(
                    [self._vocabulary.words[word_id] for word_id in own_ids[new].tolist()], pa.string()
                ),
                "word_hash": hashes[new],
                "in_dictionary": facts.in_dictionary[own_ids[new]],
            }
            append(self._connection, "words", pa.table(rows))
        return stored


def number_lyrics(
    numbering: Numbering, bags: Bags, fingerprints: NDArray[np.uint64]
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Each bag's lyric_id, 0 for an empty one, and whether it is the first to have that id."""
    filled = bags.sizes.nonzero()[0]
    lyric_ids, is_new = np.zeros(len(bags), np.int64), np.zeros(len(bags), bool)
    lyric_ids[filled], new = numbering.number(fingerprints[filled])
    is_new[filled[new]] = True
    return lyric_ids, is_new


def require_current_rules(connection: DuckDBPyConnection) -> None:
    """Refuse to set words cleaned today beside words cleaned by other rules."""
    stored = value(connection, "select rules_version from cleaning_rules")
    if stored != RULES_VERSION:
        raise LnsdbError(
            f"This database's lyrics were cleaned by version {stored} of the rules, and this lnsdb has "
            f"version {RULES_VERSION}. Run `lnsdb reclean` first."
        )
