"""The stored spellings that typed names mean."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.grouping import Spelling
from lnsdb.catalogue.keys import album_key, artist_key, main_artist, single_spaced
from lnsdb.catalogue.likeness import in_spoken_order, look
from lnsdb.store import run, value

# For each kind of name, in the order in which they are worked out: how a spelling is tidied, and how it is folded.
KINDS: dict[str, tuple[Callable[[str], str], Callable[[str], str]]] = {
    "artist": (main_artist, artist_key),
    "album": (single_spaced, album_key),
}


class Spellings:
    """The spellings of one kind that fold as any of these names does."""

    def __init__(self, connection: DuckDBPyConnection, kind: str, names: Iterable[str]) -> None:
        if kind == "genre":
            self._tidy: Callable[[str], str] = single_spaced
            find = partial(run, connection, "catalogue/names/genres")
            self._fold: Callable[[str], str] = cache(partial(value, connection, "select fold_genre(?)"))
        else:
            self._tidy, self._fold = KINDS[kind]
            find = partial(run, connection, "catalogue/names/folding_to", kind=kind)
        wanted = pa.table({"folded": pa.array({self._fold(name) for name in names}, pa.string())})
        rows = find(wanted=wanted) if len(wanted) else []
        self.best_first = [Spelling(*row) for row in rows]
        self._by_key: dict[str, dict[str, list[Spelling]]] = defaultdict(lambda: defaultdict(list))
        for spelling in self.best_first:
            self._by_key[spelling.folded][spelling.scope].append(spelling)

    def scopes(self, name: str) -> list[str]:
        return sorted(self._by_key[self._fold(name)])

    def nearest(self, name: str, scope: str = "", *, loosely: bool = True) -> Spelling | None:
        """The very spelling; else one that looks the same; else, if `loosely`, the best that folds the same."""
        tidied, folding = self._tidy(name), self._by_key[self._fold(name)].get(scope, [])
        same = [each for each in folding if each.tidied == tidied]
        same = same or [each for each in folding if look(each.tidied) == look(tidied)]
        return next(iter(same or (folding if loosely else [])), None)


def find_artists(connection: DuckDBPyConnection, credits: Sequence[str | None]) -> list[Spelling | None]:
    """For each credit, its main artist. "Young, Neil" also finds Neil Young."""
    ways = {credit: (credit, in_spoken_order(main_artist(credit)) or "") for credit in set(credits) if credit}
    known = Spellings(connection, "artist", (way for both in ways.values() for way in both))
    found = {credit: known.nearest(written) or known.nearest(spoken) for credit, (written, spoken) in ways.items()}
    return [found.get(credit or "") for credit in credits]


def artist_keys(connection: DuckDBPyConnection, credits: pa.ChunkedArray) -> pa.Array:
    """For each credit, the artist_key that its songs have or would have; null if it names nobody."""
    typed = credits.to_pylist()
    found = find_artists(connection, typed)
    keys = (artist.key if artist else artist_key(credit or "") for credit, artist in zip(typed, found, strict=True))
    return pa.array((key or None for key in keys), pa.string())
