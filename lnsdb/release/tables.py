"""The tables of a release, as streams. Each has a query of its name in sql/queries/release/export."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import listed_words
from lnsdb.compare import all_charts, entries_of, match_entries
from lnsdb.ingest import UNSPELLED
from lnsdb.novelty import Bags
from lnsdb.store import fetch, next_id, run, text, value

_ALWAYS = ("song_scores", "lyric_scores", "artist_scores", "duplicates", "words", "frequencies")
_WHERE_THERE_ARE_ANY = (
    "calibration",
    "album_scores",
    "song_measures",
    "artist_measures",
    "song_subjects",
    "subject_labels",
)
_BAGS = pa.schema({"lyric_id": pa.int64(), "word_id": pa.int32(), "count": pa.int32()})
_TEXTS = pa.schema({"song_id": pa.int64(), "lyrics": pa.string()})
_MATCHES = pa.schema({"position": pa.int64(), "song_id": pa.int64(), "load_id": pa.int64()})
_SHORT_AND_LATIN = r"\p{Latin}{1,12}"
_ROWS_IN_A_BATCH = 65_536
# A bag's entry sorts as one integer: the lyric's place in its range, the word, and the count.
_LYRIC_BITS, _WORD_BITS, _COUNT_BITS = 13, 28, 22


@dataclass(frozen=True)
class Table:
    """Its batches must be read before the next table is asked for."""

    name: str
    schema: pa.Schema
    batches: Iterator[pa.RecordBatch]
    is_optional: bool = False


def release_tables(connection: DuckDBPyConnection, include: Collection[str], columns: Sequence[str]) -> Iterator[Table]:
    run(connection, "release/export/groups")
    spelling = {"listed_words": listed_words(), "short_and_latin": _SHORT_AND_LATIN, "unspelled": UNSPELLED}
    run(connection, "release/export/vocabulary", with_text="text" in include, **spelling)
    run(connection, "release/export/public_frequencies", **spelling)
    for name in _ALWAYS:
        yield _queried(connection, name)
    yield Table("bags", _BAGS, _bag_entries(connection))
    # The view artist_measures reads every song, even to find that it is empty.
    has_artists = value(connection, "select exists (from measured_artists)")
    for name in _WHERE_THERE_ARE_ANY:
        if has_artists or name != "artist_measures":
            yield _queried(connection, name)
    yield _charts(connection)
    if columns:
        yield _queried(connection, "song_columns", names=list(columns))
    if "interpretations" in include:
        yield _queried(connection, "interpretations")
    if "text" in include:
        ranges = _in_ranges(connection, "song_texts", "song_id")
        yield Table("song_texts", _TEXTS, (batch for _, rows in ranges for batch in rows.to_batches()))


def _queried(connection: DuckDBPyConnection, name: str, **parameters: object) -> Table:
    reader = connection.sql(text(f"release/export/{name}"), params=parameters).to_arrow_reader(_ROWS_IN_A_BATCH)
    return Table(name, reader.schema, iter(reader), name in _WHERE_THERE_ARE_ANY)


def withheld_words(connection: DuckDBPyConnection) -> tuple[int, ...]:
    """Of the tables just made: how many words of the lyrics, and of the frequency table, are not spelled out."""
    return run(connection, "release/export/withheld")[0]


def _charts(connection: DuckDBPyConnection) -> Table:
    matches = [_MATCHES.empty_table()]
    for chart in all_charts(connection):
        found = match_entries(connection, entries_of(connection, chart), chart.level)
        matches.append(found.append_column("load_id", pa.repeat(chart.load_id, len(found))))
    rows = fetch(connection, "release/export/charts", matches=pa.concat_tables(matches, promote_options="permissive"))
    return Table("charts", rows.schema, iter(rows.to_batches()), is_optional=True)


def _bag_entries(connection: DuckDBPyConnection) -> Iterator[pa.RecordBatch]:
    """Sorted by lyric and alphabetical word id, since the stored order hints at the order sung."""
    ids = connection.sql("select word_id, release_id from release_words").fetchnumpy()
    release_ids = np.zeros(next_id(connection, "words", "word_id"), np.int64)
    release_ids[ids["word_id"]] = ids["release_id"]
    for first, rows in _in_ranges(connection, "bags", "lyric_id"):
        if not len(rows):
            continue
        bags = Bags.from_lists(rows["word_ids"].combine_chunks(), rows["counts"].combine_chunks())
        keys = np.repeat((rows["lyric_id"].to_numpy() - first) << _WORD_BITS, bags.sizes)
        keys |= release_ids.take(bags.word_ids)
        keys <<= _COUNT_BITS
        keys |= bags.counts
        keys.sort()
        yield pa.record_batch(
            [
                (keys >> (_WORD_BITS + _COUNT_BITS)) + first,
                (keys >> _COUNT_BITS).astype(np.int32) & (2**_WORD_BITS - 1),
                keys.astype(np.int32) & (2**_COUNT_BITS - 1),
            ],
            schema=_BAGS,
        )


def _in_ranges(connection: DuckDBPyConnection, name: str, key: str) -> Iterator[tuple[int, pa.Table]]:
    """The two tables too large to sort at once, a range of ids at a time."""
    firsts = f"select distinct {key} >> {_LYRIC_BITS} << {_LYRIC_BITS} from songs where {key} > 0 order by all"
    for (first,) in connection.execute(firsts).fetchall():
        yield first, fetch(connection, f"release/export/{name}", first=first, stop=first + 2**_LYRIC_BITS)
