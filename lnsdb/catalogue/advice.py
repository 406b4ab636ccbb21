"""What to tell a user who asked for something that the database does not have."""

from collections.abc import Iterable
from typing import Any

from duckdb import DuckDBPyConnection

from lnsdb.catalogue.keys import name_key
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Verb
from lnsdb.store import value

_NO_SONGS = Message("The database has no songs. Add some with ", Verb("load_lyrics", "PATH"), ".")


def require_songs(connection: DuckDBPyConnection) -> None:
    if not value(connection, "select exists (from songs)"):
        raise LnsdbError(_NO_SONGS)


def require_scores(connection: DuckDBPyConnection) -> None:
    if reason := why_no_scores(connection):
        raise LnsdbError(reason)


def why_no_scores(connection: DuckDBPyConnection) -> str | None:
    """None if any song has a score."""
    if value(connection, "select exists (from lyric_percentiles)"):
        return None
    if not value(connection, "select exists (from songs)"):
        return _NO_SONGS
    if not value(connection, "select exists (from calibrations where active)"):
        reason = "No song has a score, because the word frequencies in use have no calibration. "
        return Message(reason, "Run ", Verb("calibrate"), ".")
    return Message("No song has a score. ", Verb("info"), " says why.")


def did_you_mean(typed: str, names: Iterable[str], *, most: int = 1) -> str:
    """A question that offers the nearest names, or "" if none is near."""
    from rapidfuzz import fuzz, process, utils

    known = list(dict.fromkeys(names))

    def nearest(scorer: Any, cutoff: int) -> list[str]:
        found = process.extract(
            typed[:200], known, scorer=scorer, processor=utils.default_process, score_cutoff=cutoff, limit=most
        )
        spellings: dict[str, str] = {}
        for name, score, _ in found:
            if score >= found[0][1] - 10:
                spellings.setdefault(name_key(name), f'"{name}"')
        return list(spellings.values())

    # A misspelling first; failing that, a part of the name.
    close = nearest(fuzz.ratio, 75) or nearest(fuzz.token_set_ratio, 65)
    return f"Did you mean {' or '.join(close)}?" if close else ""
