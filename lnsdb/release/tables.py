"""The tables of a release, as streams. Each has a query of its name in sql/queries/release/export."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import NAME_KINDS, all_charts, entries_of, listed_words, match_entries, rulings
from lnsdb.ingest import UNSPELLED
from lnsdb.novelty import Bags
from lnsdb.store import fetch, next_id, run, text, value

_ALWAYS = ("song_scores", "lyric_scores", "artist_scores", "duplicates", "words", "frequencies")
_WHERE_THERE_ARE_ANY = (
    "calibration",
    "album_scores",
    "song_genres",
    "song_measures",
    "artist_measures",
    "song_subjects",
    "songs_without_subjects",
    "subject_labels",
    "explicit_songs",
)
_BAGS = pa.schema({"lyric_id": pa.int64(), "word_id": pa.int32(), "count": pa.int32()})
_TEXTS = pa.schema({"song_id": pa.int64(), "lyrics": pa.string()})
_MATCHES = pa.schema({"position": pa.int64(), "song_id": pa.int64(), "load_id": pa.int64()})
_RULINGS = pa.schema(
    dict.fromkeys(("load_id", "position"), pa.int64())
    | dict.fromkeys(("kind", "action", "scope", "spelling", "other_spelling"), pa.string())
)
_SHORT_AND_LATIN = r"\p{Latin}{1,12}"
_ROWS_IN_A_BATCH = 65_536
_IDS_AT_ONCE = 8192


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
    # In steps, since one query would hold millions of words in memory several times over.
    run(connection, "release/export/word_uses")
    run(connection, "release/export/spelled_words", with_text="text" in include, **spelling)
    run(connection, "release/export/vocabulary")
    run(connection, "release/export/public_frequencies", **spelling)
    for name in _ALWAYS:
        yield _queried(connection, name)
    yield Table("bags", _BAGS, _bag_entries(connection))
    # The view artist_measures reads every song, even to find that it is empty.
    has_artists = value(connection, "select exists (from measures_of_artists)")
    for name in _WHERE_THERE_ARE_ANY:
        if has_artists or name != "artist_measures":
            yield _queried(connection, name)
    yield _charts(connection)
    yield _corrections(connection)
    if columns:
        yield _queried(connection, "song_columns", names=list(columns))
    if "interpretations" in include:
        yield _queried(connection, "interpretations")
    if "text" in include:
        yield Table("song_texts", _TEXTS, _in_ranges(connection, "song_texts", "song_id"))
        yield replace(_queried(connection, "prose_songs"), is_optional=True)


def _queried(connection: DuckDBPyConnection, name: str, **parameters: object) -> Table:
    reader = connection.sql(text(f"release/export/{name}"), params=parameters).to_arrow_reader(_ROWS_IN_A_BATCH)
    return Table(name, reader.schema, iter(reader), name in _WHERE_THERE_ARE_ANY)


def withheld_words(connection: DuckDBPyConnection) -> tuple[int, ...]:
    """Of the tables just made: how many words of the lyrics, and of the frequency table, are not spelled out."""
    return run(connection, "release/export/withheld")[0]


def _charts(connection: DuckDBPyConnection) -> Table:
    """Matched afresh, since the release may withhold names that the stored matches would give away."""
    matches = [_MATCHES.empty_table()]
    for chart in all_charts(connection):
        found = match_entries(connection, entries_of(connection, chart), chart.level)
        matches.append(found.append_column("load_id", pa.repeat(chart.load_id, len(found))))
    rows = fetch(connection, "release/export/charts", matches=pa.concat_tables(matches, promote_options="permissive"))
    return Table("charts", rows.schema, iter(rows.to_batches()), is_optional=True)


def _corrections(connection: DuckDBPyConnection) -> Table:
    """A ruling goes out in the spellings of the release's own songs, so that it names nothing that stays behind."""
    matched = [
        dict(zip(_RULINGS.names, (ruling.load_id, ruling.position, kind, *ruling.link), strict=True))
        for kind in NAME_KINDS
        for ruling in rulings(connection, kind)
        if ruling.by_user
    ]
    rows = fetch(connection, "release/export/corrections", on_names=pa.Table.from_pylist(matched, _RULINGS))
    return Table("corrections", rows.schema, iter(rows.to_batches()), is_optional=True)


def _bag_entries(connection: DuckDBPyConnection) -> Iterator[pa.RecordBatch]:
    """Sorted by lyric and alphabetical word id, since the stored order hints at the order sung."""
    ids = connection.sql("select word_id, release_id from release_words").fetchnumpy()
    release_ids = np.zeros(next_id(connection, "words", "word_id"), np.int32)
    release_ids[ids["word_id"]] = ids["release_id"]
    for rows in _in_ranges(connection, "bags", "lyric_id"):
        bags = Bags.from_lists(rows["word_ids"], rows["counts"])
        lyric_ids, word_ids = np.repeat(rows["lyric_id"].to_numpy(), bags.sizes), release_ids.take(bags.word_ids)
        order = np.argsort(lyric_ids << 32 | word_ids)
        yield pa.record_batch([lyric_ids[order], word_ids[order], bags.counts[order]], schema=_BAGS)


def _in_ranges(connection: DuckDBPyConnection, name: str, key: str) -> Iterator[pa.RecordBatch]:
    """The two tables too large to sort at once, a range of ids at a time."""
    for (first,) in run(connection, "release/export/ranges", key=key, size=_IDS_AT_ONCE):
        rows = fetch(connection, f"release/export/{name}", first=first, stop=first + _IDS_AT_ONCE)
        yield from rows.to_batches()
