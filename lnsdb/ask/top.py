"""The most and least novel songs, artists, albums, genres and years."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names, as_list, row_limit
from lnsdb.ask.bootstrap import with_intervals
from lnsdb.ask.filters import NO_SONGS, Selection, SongFilters, lns_range, select_songs
from lnsdb.catalogue import find_artist, why_no_scores
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter
from lnsdb.store import Rows, Store, fetch, value

# The kinds of ranking that each option applies to, where that is not songs alone.
_APPLIES_TO = {"artist": ("songs", "albums"), "min_lyrics": tuple(defaults.FEWEST_LYRICS), "seed": ("artists",)}


def top(
    store: Store,
    what: str,
    *,
    limit: int | None = defaults.TOP_ROWS,
    lowest: bool = False,
    min_lyrics: int | None = None,
    seed: int | None = None,
    **filters: Unpack[SongFilters],
) -> Rows:
    """Rank "songs", "artists", "albums", "genres" or "years" by LNS, highest first unless `lowest`.

    A `limit` of None gives every row. Artists get a 95% bootstrap interval, drawn with `seed`.
    Songs can be picked by `artist`, `genre` and `subject` (one, or any of several), by `year` (1994,
    "1990s" or (1990, 1999)), and by `coverage`: the percentage of their words, 95 by default, that must be
    among the `commonest` N or in `word_list`. With `inflections`, "walk" in that list covers "walked".
    """
    if what != "songs" and what not in defaults.FEWEST_LYRICS:
        raise LnsdbError(f"Cannot rank {what!r}. Choose from songs, {', '.join(defaults.FEWEST_LYRICS)}.")
    min_lns, max_lns = lns_range(filters)
    filters["min_lns"], filters["max_lns"] = 0, 100
    artist = filters.get("artist")
    given = {
        name: each
        for name, each in filters.items()
        if "lns" not in name and each is not False and (name != "columns" or each)
    }
    _require_applicable(what, given | {"min_lyrics": min_lyrics, "seed": seed})
    ranking = {"limit": row_limit(limit), "lowest": lowest, "min_lns": min_lns, "max_lns": max_lns}

    with store.reading() as connection:
        if what == "songs":
            rows = _songs(connection, select_songs(connection, filters), ranking)
            advice = "No song passes these filters. Loosen one."
        else:
            fewest = fewest_lyrics(what, min_lyrics)
            rows = _groups(connection, what, artist, seed or 0, ranking | {"min_lyrics": fewest})
            passing = " that pass these filters" if artist or (min_lns, max_lns) != (0, 100) else ""
            advice = f"No {what}{passing} have {fewest} or more scored lyrics. "
            advice = Message(advice, "Lower ", Parameter("min_lyrics"), ".")
        if len(rows) or limit == 0:
            return Rows(rows)
        return Rows(rows, [why_no_scores(connection) or _why_no_groups(connection, what) or advice])


def fewest_lyrics(what: str, min_lyrics: int | None = None) -> int:
    """The size from which a group is ranked."""
    return defaults.FEWEST_LYRICS[what] if min_lyrics is None else min(min_lyrics, 2**31)


def _why_no_groups(connection: DuckDBPyConnection, what: str) -> str | None:
    column = what.removesuffix("s")
    if what == "songs" or value(connection, f"select count({column}) from named_songs"):
        return None
    return Message(f"The songs have no {what}. Load them again with ", Parameter("columns", {column: "HEADER"}), ".")


def _require_applicable(what: str, options: Mapping[str, object]) -> None:
    for name, given in options.items():
        if given is not None and what not in _APPLIES_TO.get(name, ["songs"]):
            kinds = ", ".join(_APPLIES_TO.get(name, ["songs"]))
            raise LnsdbError(Parameter(name), f" applies to {kinds}, not to {what}. Leave it out.")


def _groups(connection: DuckDBPyConnection, what: str, artist: Names, seed: int, ranking: dict[str, Any]) -> pa.Table:
    if what == "artists":
        return with_intervals(fetch(connection, "ask/top/artists", **ranking), seed)
    if what == "albums":
        artists = [find_artist(connection, name).name for name in as_list(artist)]
        return fetch(connection, "ask/top/albums", artists=artists or None, **ranking)
    return fetch(connection, "ask/top/groups", view=f"{what.removesuffix('s')}_scores", **ranking)


def _songs(connection: DuckDBPyConnection, selection: Selection, ranking: dict[str, Any]) -> pa.Table:
    passing = NO_SONGS if selection.songs is None else selection.songs
    songs = fetch(connection, "ask/top/songs", passing=passing, every_song=selection.songs is None, **ranking)
    if selection.known_words is None:
        return songs
    shown = pa.table({"song_id": songs["song_id"], "place": np.arange(len(songs))})
    new_words = fetch(connection, "ask/top/new_words", known_words=selection.known_words, shown_songs=shown)
    return songs.append_column("new_words", new_words["new_words"])
