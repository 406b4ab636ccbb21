"""Each lyric's cleaned words, in order."""

from collections.abc import Iterator
from functools import cache

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.pipeline.preparing import WordCounter, over_lyrics
from lnsdb.pipeline.vocabulary import Frequencies
from lnsdb.pipeline.workers import Workers
from lnsdb.readers.files import MAX_LYRIC_BYTES
from lnsdb.readers.songs import SongReader
from lnsdb.text.cleaner import Cleaner


def clean(lyric: str) -> list[str]:
    """The words that count in one lyric, in the order sung."""
    cleaner = _shared_cleaner()
    return [cleaner.words[word_id] for word_id in cleaner.clean(as_batch(lyric)).word_ids.tolist()]


def clean_songs(reader: SongReader) -> Iterator[list[str]]:
    """For each batch of songs, each song's words joined by spaces."""
    with Workers() as workers:
        for _, lines in over_lyrics(WordCounter.spelled, Frequencies({}, 0), reader, workers):
            yield lines.to_pylist()


def as_batch(lyric: str) -> pa.Array:
    if not isinstance(lyric, str):
        raise TypeError(f"a lyric is a str, not {type(lyric).__name__}; lnsdb.score_songs takes files and tables")
    encoded = lyric.encode(errors="replace")
    if len(encoded) > MAX_LYRIC_BYTES:
        raise LnsdbError(f"The lyric has {len(encoded):,} bytes, and the limit is {MAX_LYRIC_BYTES:,}.")
    return pa.array([encoded], pa.string())


@cache
def _shared_cleaner() -> Cleaner:
    return Cleaner()
