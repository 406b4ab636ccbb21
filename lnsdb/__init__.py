"""How unusual is a song's vocabulary, and what is the song about?

    >>> lnsdb.score(text).lns
    >>> db = lnsdb.connect("lyrics.duckdb")
    >>> db.load_lyrics("songs.csv")
    >>> db.top("artists").df()

Imports wait until a function is called, which keeps the command line quick to start.
"""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Unpack, cast

from lnsdb import defaults
from lnsdb.errors import LnsdbError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from pyarrow import RecordBatch

    from lnsdb.analysis import Texts
    from lnsdb.ask import Explanation
    from lnsdb.database import Database
    from lnsdb.files import ReadOptions, Sources
    from lnsdb.novelty import Score
    from lnsdb.store import Rows

__version__ = "0.1.0"
__all__ = [
    "LnsdbError",
    "analyse_batches",
    "analysed_schema",
    "clean",
    "clean_songs",
    "connect",
    "embed",
    "explain",
    "register_functions",
    "sample",
    "score",
    "score_songs",
    "serve",
    "subjects",
]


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


def subjects(
    text: "Texts",
    title: "Texts | None" = None,
    *,
    prose: bool = False,
    min_score: float | None = None,
    top: int | None = None,
) -> Any:
    """The default subjects of a lyric, as a dict of subject to chance, the surest first. For a list, a list of them.

    It is empty if none fits, or if the text has no vector (see `embed`). `min_score` and `top` are as in tagging.
    """
    from lnsdb.analysis import subjects

    return subjects(None, text, title, prose=prose, min_score=min_score, top=top)


def embed(text: "Texts", title: "Texts | None" = None, *, prose: bool = False) -> Any:
    """A lyric's vector of length 1, as song_vectors has it. For a list, a matrix with a row for each.

    A text that is not in English, has no known word, or reads as no song gives None, or a row of NaN.
    With `prose`, a text need not read as a song.
    """
    from lnsdb.analysis import embed

    return embed(text, title, prose=prose)


def register_functions(connection: "DuckDBPyConnection") -> None:
    """Add text_score, text_measures, text_subjects and text_vector to your own DuckDB connection."""
    from lnsdb.analysis import register_functions

    register_functions(None, connection)


def analyse_batches(
    batches: "Iterable[RecordBatch]",
    *,
    columns: Mapping[str, str] | None = None,
    prose: bool = False,
    min_score: float | None = None,
    top: int | None = None,
) -> "Iterator[RecordBatch]":
    """Arrow batches of songs, with each song's score, measures, subjects and vector added. It fits Spark's mapInArrow.

    The result loads without being cleaned again. `columns` and `prose` are as in a load, the others as in tagging.
    """
    from lnsdb.analysis import analyse_batches

    return analyse_batches(batches, columns=columns, prose=prose, min_score=min_score, top=top)


def analysed_schema(schema: Any) -> Any:
    """The schema that `analyse_batches` gives for songs of this one, which is Spark's or Arrow's."""
    from lnsdb.analysis import analysed_schema

    return analysed_schema(schema)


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


def sample(path: str | os.PathLike[str]) -> None:
    """Write a small CSV file of invented songs to try lnsdb on. It replaces no file."""
    from pathlib import Path

    from lnsdb.files import write_sample

    write_sample(Path(path).expanduser())


def serve(
    sources: "Sources | None" = None,
    *,
    db: "Database | str | os.PathLike[str] | None" = None,
    port: int = defaults.PORT,
    ready: Callable[[str], object] = print,
    **options: "Unpack[ReadOptions]",
) -> None:
    """Run the explorer on this computer until Ctrl-C. `db` is a database, or its path as `connect` takes it.

    First the `sources` are loaded: into `db` if it is given, and otherwise into a temporary database.
    Songs are measured and tagged if they are not yet. Then nothing is written.
    `ready` is called with the address. `port` 0 takes any that is free.
    """
    from lnsdb.web import database_for, prepare, reserved_port, serve

    with reserved_port(port) as address, database_for(sources, db) as database:
        for note in prepare(database, sources, **options).notes:
            logging.getLogger("lnsdb").warning(note)
        serve(database, address, ready)


def __getattr__(name: str) -> Any:
    if name != "LyricFeatures":
        raise AttributeError(f"module 'lnsdb' has no attribute {name!r}")
    from lnsdb.analysis import transformer_class

    return transformer_class()
