"""How unusual is a song's vocabulary, and what is the song about?

    >>> lnsdb.score(text).lns
    >>> db = lnsdb.connect("lyrics.duckdb")
    >>> db.load_lyrics("songs.csv")
    >>> db.top("artists").df()

Imports wait until a function is called, which keeps the command line quick to start.
"""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Unpack, cast

from lnsdb import defaults
from lnsdb.errors import LnsdbError

if TYPE_CHECKING:
    from lnsdb.ask import Explanation
    from lnsdb.database import Database
    from lnsdb.files import ReadOptions, Sources
    from lnsdb.novelty import Score
    from lnsdb.store import Rows

__version__ = "0.1.0"
__all__ = ["LnsdbError", "clean", "clean_songs", "connect", "explain", "score", "score_songs"]


def connect(path: str | os.PathLike[str] | None = None) -> "Database":
    """The database at this path, by default $LNSDB_DB or lyrics.duckdb. The first load creates the file."""
    from lnsdb.database import Database

    return Database(path or os.environ.get("LNSDB_DB") or defaults.DATABASE)


def score(lyric: str, *, title: str | None = None, prose: bool = False) -> "Score":
    """Score one lyric against the bundled frequencies and reference calibration.

    The `title` helps to tell a song from another page. With `prose`, a text is scored though it reads as no song.
    """
    from lnsdb.novelty import score

    return score(None, lyric, title=title, prose=prose)


def score_songs(sources: "Sources", *, prose: bool = False, **options: "Unpack[ReadOptions]") -> "Rows":
    """The song_scores of files, folders, data frames, or a list of lyrics or of dicts, against the reference
    calibration. Nothing is stored. A frame's ids keep their type, and `df()` has its index.
    """
    from lnsdb.novelty import score_songs

    return score_songs(None, sources, prose=prose, **options)


def explain(
    lyric: str, *, title: str | None = None, prose: bool = False, limit: int | None = defaults.EXPLAINED_WORDS
) -> "Explanation":
    """The words behind one lyric's score, with its `limit` rarest."""
    from lnsdb.ask import explain

    return cast("Explanation", explain(None, lyric=lyric, title=title, prose=prose, limit=limit))


def clean(lyric: str) -> list[str]:
    """The words that count in one lyric, in the order sung."""
    from lnsdb.novelty import clean

    return clean(lyric)


def clean_songs(sources: "Sources", **options: "Unpack[ReadOptions]") -> Iterator[str]:
    """For each song of files, folders, data frames or a list, its cleaned words joined by spaces."""
    from lnsdb.files import open_songs
    from lnsdb.novelty import clean_songs

    for lines in clean_songs(open_songs(sources, options)):
        yield from lines
