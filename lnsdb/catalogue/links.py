"""The links between spellings: those that were ruled, and those that the names and the lyrics show."""

from collections.abc import Iterator
from itertools import combinations, groupby, starmap
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lnsdb.catalogue import likeness
from lnsdb.catalogue.grouping import Link
from lnsdb.catalogue.likeness import Catalogue, Likeness, Overlap
from lnsdb.catalogue.spellings import KINDS, Spellings, find_artists
from lnsdb.store import fetch, run

NAME_KINDS = (*KINDS, "genre")
_MIXED_CASE = r".*(?:\p{Lu}.*\p{Ll}|\p{Ll}.*\p{Lu}).*"
# For each kind: what is one, the spellings that may be two and their fewest songs, and what is two.
_TESTS = {
    "artist": (likeness.same_artists, (_MIXED_CASE, likeness.FEWEST_TO_PART), likeness.are_other_artists),
    "album": (likeness.same_albums, (likeness.YEAR, 1), likeness.are_other_albums),
}


class Ruling(NamedTuple):
    """A row of `corrections`, and a link that it makes between today's spellings."""

    load_id: int
    position: int
    by_user: bool
    link: Link


def rulings(connection: DuckDBPyConnection, kind: str) -> Iterator[Ruling]:
    """Those that match, strongest first. One on albums that names no artist holds for each who has both."""
    rows = run(connection, "catalogue/names/rulings", kind=kind)
    known = Spellings(connection, kind, (name for row in rows for name in row[3:5]))
    artists = find_artists(connection, [row[5] for row in rows])
    for (load_id, position, action, name, other, credit, by_user), artist in zip(rows, artists, strict=True):
        for scope in [artist.key] if artist else [] if credit else known.scopes(name):
            first, second = (known.nearest(each, scope, loosely=action == "join") for each in (name, other))
            if first and second and first != second:
                yield Ruling(load_id, position, by_user, Link(action, scope, first.tidied, second.tidied))


def found_links(connection: DuckDBPyConnection, kind: str) -> tuple[list[Link], list[str]]:
    """The links, surest first, and the names that they show to be cut short or out of order."""
    same, contested, are_other = _TESTS[kind]
    links = list(_reordered(connection)) if kind == "artist" else []
    lesser = [link.name for link in links]
    for overlap, how in same(overlaps(connection, kind)):
        links.append(Link("join", overlap.scope, overlap.spelling, overlap.other_spelling))
        # A stray letter on a rare spelling is a slip, and not what the common one lacks.
        if how is Likeness.CUT_SHORT and overlap.lyrics * 5 >= overlap.other_lyrics:
            lesser.append(min(overlap.name, overlap.other, key=len))
    for looks in catalogues(connection, kind, *contested):
        links += [Link("part", a.scope, a.name, b.name) for a, b in combinations(looks, 2) if are_other(a, b)]
    return links, lesser


def overlaps(connection: DuckDBPyConnection, kind: str) -> list[Overlap]:
    return list(starmap(Overlap, run(connection, "catalogue/names/overlaps", kind=kind)))


def catalogues(connection: DuckDBPyConnection, kind: str, pattern: str, fewest: int) -> Iterator[list[Catalogue]]:
    """For each folded name whose spellings match a pattern in two ways, the catalogue under each of its looks."""
    contested = fetch(connection, "catalogue/names/contested", kind=kind, pattern=pattern, fewest=fewest)
    rows = run(connection, "catalogue/names/catalogues", kind=kind, contested=contested) if len(contested) else []
    for _, spelled in groupby(starmap(Catalogue, rows), key=lambda each: (each.scope, each.folded)):
        yield likeness.by_look(list(spelled))


def _reordered(connection: DuckDBPyConnection) -> Iterator[Link]:
    """The comma of "Young, Neil" says what is meant, so this needs no shared lyric."""
    names = connection.execute("select distinct tidied from names where kind = 'artist' and tidied like '%,%'")
    spoken = {name: order for (name,) in sorted(names.fetchall()) if (order := likeness.in_spoken_order(name))}
    known = Spellings(connection, "artist", spoken.values())
    for name, order in spoken.items():
        if other := known.nearest(order, loosely=False):
            yield Link("join", "", name, other.tidied)
