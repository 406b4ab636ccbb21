"""Store a release's bags of words, under the ids that they had where that can be."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.ingest import MOST_WORDS, UNSPELLED, LyricWriter
from lnsdb.novelty import Bags, Frequencies, Prepared, Vocabulary, prepare_bags
from lnsdb.parallel import map_ahead
from lnsdb.progress import Progress
from lnsdb.release.reader import Release
from lnsdb.store import run, value
from lnsdb.text import ENGLISH

_Numbered = tuple[NDArray[np.int64], Bags]

_BAGS_AT_ONCE = 4096


def add_bags(connection: DuckDBPyConnection, release: Release, progress: Progress) -> pa.Table:
    """Store and score the bags, and return each `released_id` with its `lyric_id` here."""
    is_first = not value(connection, "select exists (from lyric_bags)")
    vocabulary = _vocabulary(connection, release)
    writer = LyricWriter(connection)

    def prepare(numbered: _Numbered) -> tuple[NDArray[np.int64], Prepared]:
        return numbered[0], prepare_bags(numbered[1], vocabulary)

    numbered, done = [np.zeros((2, 0), np.int64)], 0
    with release.checking("bags"):
        bags = _checked(_whole_bags(release.batches("bags")), len(vocabulary.words))
        for released_ids, prepared in map_ahead(prepare, bags):
            numbered.append(np.stack([released_ids, writer.write(prepared)]))
            done += len(prepared.bags.counts)
            progress("Loading", done, release.rows["bags"])
    released_ids, lyric_ids = np.hstack(numbered)
    lyric_numbers = pa.table({"released_id": released_ids, "lyric_id": lyric_ids})
    # The writer numbers lyrics without gaps, and a subset's ids have some.
    if is_first and (released_ids != lyric_ids).any() and len(np.unique(lyric_ids)) == len(lyric_ids):
        run(connection, "release/load/take_released_ids", lyric_numbers=lyric_numbers)
        lyric_numbers = lyric_numbers.set_column(1, "lyric_id", [released_ids])
    progress("Scoring", 0, None)
    writer.finish()
    return lyric_numbers


def _vocabulary(connection: DuckDBPyConnection, release: Release) -> Vocabulary:
    """Word ids count from 1, so the first word is a blank that no bag has."""
    with release.checking("words"):
        words, in_dictionary, withheld = [""], [False], {}
        for row in chain.from_iterable(batch.to_pylist() for batch in release.batches("words")):
            if row["word_id"] != len(words):
                raise ValueError("word ids must count from 1")
            if row["word"] is None:
                withheld[row["word_id"]] = int(row["word_hash"], 16), row["document_count"] or 0
            words.append(UNSPELLED + row["word_hash"] if row["word"] is None else row["word"])
            in_dictionary.append(row["in_dictionary"])
        vocabulary = Vocabulary(ENGLISH, words, Frequencies.of(connection))
        facts = vocabulary.facts()
        # Draws and families rest on the hashes, and IDFs on the counts, so a withheld word keeps its own.
        for word_id, own in withheld.items():
            facts.hashes[word_id], facts.document_counts[word_id] = own
        # Which lyrics count as English must not depend on this version's dictionary.
        facts.in_dictionary[:] = in_dictionary
        if len(np.unique(facts.hashes)) < len(words):
            raise ValueError("a word is blank or comes twice")
    return vocabulary


def _whole_bags(batches: Iterable[pa.RecordBatch]) -> Iterator[_Numbered]:
    """Lyric ids and their bags, from batches of rows that may end in mid-lyric."""
    kinds = {"lyric_id": pa.int64(), "word_id": pa.int32(), "count": pa.int32()}
    held: list[NDArray[Any]] = [np.zeros(0, np.int32)] * len(kinds)
    for batch in batches:
        arrived = (batch[name].cast(kind).to_numpy() for name, kind in kinds.items())
        lyric_ids, word_ids, counts = map(np.concatenate, zip(held, arrived, strict=True))
        # The last bag may go on in the next batch.
        offsets = np.append(0, np.diff(lyric_ids).nonzero()[0] + 1)
        bags = Bags(word_ids, counts, offsets)
        for start in range(0, len(bags), _BAGS_AT_ONCE):
            stop = min(start + _BAGS_AT_ONCE, len(bags))
            yield lyric_ids[offsets[start:stop]], bags.slice(start, stop)
        held = [column[offsets[-1] :] for column in (lyric_ids, word_ids, counts)]
    lyric_ids, word_ids, counts = held
    if len(lyric_ids):
        yield lyric_ids[:1], Bags(word_ids, counts, np.array([0, len(lyric_ids)]))


def _checked(batches: Iterable[_Numbered], words: int) -> Iterator[_Numbered]:
    last_id = 0
    for lyric_ids, bags in batches:
        falls = (np.diff(bags.word_ids) <= 0).nonzero()[0] + 1
        if (np.diff(lyric_ids, prepend=last_id) <= 0).any() or not np.isin(falls, bags.offsets).all():
            raise ValueError("rows must be in order of lyric_id and word_id, each pair once")
        if bags.word_ids.min() < 1 or bags.word_ids.max() >= words:
            raise ValueError("a word id is not among the words")
        if bags.counts.min() < 1 or bags.sum(bags.counts, np.int64).max() > MOST_WORDS:
            raise ValueError(f"counts must be positive, and a lyric has at most {MOST_WORDS:,} words")
        last_id = lyric_ids[-1]
        yield lyric_ids, bags
