"""The most and least novel songs, artists, albums, genres and years."""

from lnsdb.errors import LnsdbError
from lnsdb.store.queries import fetch
from lnsdb.store.rows import Rows
from lnsdb.store.store import Store

# Each kind of group, with its view and the fewest lyrics that put it in a ranking.
_GROUPS = {
    "artists": ("artist_catalogues", 10),
    "albums": ("album_scores", 5),
    "genres": ("genre_scores", 10),
    "years": ("year_scores", 10),
}


def top(
    store: Store, what: str, *, limit: int = 20, lowest: bool = False, min_lyrics: int | None = None
) -> Rows:
    """Rank "songs", "artists", "albums", "genres" or "years" by LNS, highest first unless `lowest`."""
    if what != "songs" and what not in _GROUPS:
        raise LnsdbError(f"Cannot rank {what!r}. Choose from songs, {', '.join(_GROUPS)}.")
    with store.reading() as connection:
        if what == "songs":
            return Rows(fetch(connection, "top/songs", lowest=lowest, limit=limit))
        view, fewest = _GROUPS[what]
        fewest = fewest if min_lyrics is None else min_lyrics
        ranking = fetch(connection, "top/groups", view=view, min_lyrics=fewest, lowest=lowest, limit=limit)
    return Rows(
        ranking,
        [] if len(ranking) else [f"No {what} have {fewest} or more scored lyrics. Lower --min-lyrics."],
    )
