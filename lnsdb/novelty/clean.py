"""Each lyric's cleaned words, in order."""

from collections.abc import Iterator
from functools import cache

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.files import MAX_LYRIC_BYTES, SongReader
from lnsdb.messages import Verb
from lnsdb.novelty.preparing import WordCounter, over_lyrics
from lnsdb.novelty.vocabulary import Frequencies
from lnsdb.store import value
from lnsdb.text import ENGLISH, RULES_VERSION, Sifter, Workers


def clean(lyric: str) -> list[str]:
    """The words that count in one lyric, in the order sung."""
    sifter = _shared_sifter()
    return [sifter.words[word_id] for word_id in sifter.clean(as_batch(lyric)).word_ids.tolist()]


def clean_songs(reader: SongReader) -> Iterator[list[str]]:
    """For each batch of songs, each song's words joined by spaces."""
    with Workers() as workers:
        for _, lines in over_lyrics(WordCounter.spelled, ENGLISH, Frequencies({}, 0), reader, workers):
            yield lines.to_pylist()


def as_batch(lyric: str) -> pa.Array:
    if not isinstance(lyric, str):
        raise TypeError(f"a lyric is a str, not {type(lyric).__name__}; lnsdb.score_songs takes files and tables")
    encoded = lyric.encode(errors="replace")
    if len(encoded) > MAX_LYRIC_BYTES:
        raise LnsdbError(f"The lyric has {len(encoded):,} bytes, and the limit is {MAX_LYRIC_BYTES:,}.")
    return pa.array([encoded], pa.string())


@cache
def _shared_sifter() -> Sifter:
    return Sifter(ENGLISH)


def require_current_rules(connection: DuckDBPyConnection) -> None:
    """Refuse to set words cleaned today beside words cleaned by other rules."""
    stored = value(connection, "select rules_version from cleaning_rules")
    if stored != RULES_VERSION:
        raise LnsdbError(
            f"This database's lyrics were cleaned by version {stored} of the rules, and this lnsdb has "
            f"version {RULES_VERSION}. Run ",
            Verb("reclean"),
            " first.",
        )
