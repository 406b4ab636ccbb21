"""Each song's mean level and explicit flag, kept in the database."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.audience.explicit import RULES_FILE, are_explicit, are_strong
from lnsdb.audience.judging import judge
from lnsdb.audience.levels import LEVELS_FILE, WORDS_FILE, word_levels
from lnsdb.parallel import map_ahead
from lnsdb.store import append, delete_from, fetch, next_id, value
from lnsdb.text import Bags

# Raise this whenever a change to the code, and not to the lists, gives any song another level or flag.
_VERSION = 1
_SONGS_AT_ONCE = 16_384
_WORDS_AT_ONCE = 262_144
_JUDGED_BY = ("song_id", "lyric_id", "text_hash", "artist", "title")


class _Words(NamedTuple):
    """Facts by word_id, for the words of the songs in hand."""

    levels: NDArray[np.int8]
    is_strong: NDArray[np.bool_]
    is_suspect: NDArray[np.bool_]


def audience_is_bundled(connection: DuckDBPyConnection) -> bool:
    """Whether the songs were judged by this version's lists."""
    return bool(value(connection, "select fingerprint from audience_settings") == _fingerprint())


def refresh_audience(connection: DuckDBPyConnection) -> None:
    """Judge the songs that are new, or whose words, text or names have changed."""
    if not audience_is_bundled(connection):
        connection.execute("delete from stored_audience; delete from audience_settings")
        connection.execute("insert into audience_settings values (?)", [_fingerprint()])
    if not len(outdated := fetch(connection, "audience/outdated")):
        return
    delete_from(connection, "stored_audience", outdated.select(["song_id"]))
    songs = outdated.filter(pc.is_valid(outdated["lyric_id"]))
    if not len(songs):
        return
    batches = (
        _with_words(connection, songs.slice(start, _SONGS_AT_ONCE)) for start in range(0, len(songs), _SONGS_AT_ONCE)
    )
    for rows in map_ahead(partial(_judged, _words(connection, songs)), batches):
        append(connection, "stored_audience", rows)


def _with_words(connection: DuckDBPyConnection, songs: pa.Table) -> pa.Table:
    first, last = songs["song_id"][0].as_py(), songs["song_id"][-1].as_py()
    return fetch(connection, "audience/bags_and_texts", given=songs, first=first, last=last)


def keep_audience(connection: DuckDBPyConnection, songs: pa.RecordBatch) -> None:
    """Store what `judge` gave for songs that may yet be added. A refresh drops the rows that no song fits."""
    append(connection, "stored_audience", songs.select([*_JUDGED_BY, "mean_level", "explicit"]))


def _words(connection: DuckDBPyConnection, songs: pa.Table) -> _Words:
    size = next_id(connection, "words", "word_id")
    facts = _Words(np.zeros(size, np.int8), np.zeros(size, bool), np.zeros(size, bool))
    for batch in fetch(connection, "audience/words", given=songs).to_batches(_WORDS_AT_ONCE):
        word_ids, words = batch["word_id"].to_numpy(), batch["word"]
        facts.levels[word_ids] = word_levels(words.to_pylist())
        facts.is_strong[word_ids], facts.is_suspect[word_ids] = are_strong(words), are_explicit(words)
    return facts


def _judged(words: _Words, songs: pa.Table) -> pa.Table:
    bags = Bags.from_lists(songs["word_ids"], songs["counts"])
    levels, explicit = judge(songs, bags, words.levels, words.is_strong)
    explicit |= np.asarray(songs["was_released_explicit"])
    if songs["lyrics"].null_count:
        explicit |= np.asarray(songs["lyrics"].is_null()) & (bags.sum(words.is_suspect.take(bags.word_ids)) > 0)
    return songs.select(_JUDGED_BY).append_column("mean_level", [levels]).append_column("explicit", [explicit])


@cache
def _fingerprint() -> str:
    lists = b"".join(path.read_bytes() for path in (LEVELS_FILE, WORDS_FILE, RULES_FILE))
    return xxhash.xxh64_hexdigest(lists, _VERSION)
