"""Give each artist, album and genre one name, whatever its spellings.

The names follow from the songs and the corrections as they now are, and so never from the order of loads.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.charts import refresh_charts
from lnsdb.catalogue.grouping import Link, Spelling, regrouped
from lnsdb.catalogue.keys import album_rank, spelling_rank
from lnsdb.catalogue.links import found_links, rulings
from lnsdb.catalogue.spellings import KINDS, Spellings
from lnsdb.store import append, fetch, run, value

# Ruling on some names can free a link between others.
_MOST_ROUNDS = 3


def refresh_catalogue(connection: DuckDBPyConnection) -> None:
    """Work out the names, and by them which songs are versions of one work and which are in charts."""
    refresh_names(connection)
    run(connection, "catalogue/refresh_works")
    refresh_charts(connection)


def refresh_names(connection: DuckDBPyConnection) -> None:
    """Make `names` match the songs and the corrections."""
    for kind in KINDS:
        if _fold(connection, kind) > 1:
            _regroup(connection, kind)
    _regroup_genres(connection)
    run(connection, "catalogue/refresh_genres")


def hold_names(connection: DuckDBPyConnection, wanted: pa.Table, load_id: int, *, may_part: bool = True) -> None:
    """Rule, in the name of a load, whatever it takes to give each song_id its wanted `artist` and `album`.

    A part of a collection lacks some of the lyrics that joined or parted its names.
    """
    for kind in ("artist", "album"):
        for _ in range(_MOST_ROUNDS):
            shown = run(connection, "catalogue/names/shown_and_wanted", kind=kind, wanted=wanted)
            if not (needed := list(_rulings_to_agree(shown, may_part))):
                break
            last = value(connection, "select coalesce(max(position), 0) from corrections where load_id = ?", load_id)
            common = {"load_id": load_id, "kind": kind, "by_user": False}
            rows = [common | row | {"position": position} for position, row in enumerate(needed, last + 1)]
            append(connection, "corrections", pa.Table.from_pylist(rows))
            refresh_names(connection)
            if not may_part:
                break


def _fold(connection: DuckDBPyConnection, kind: str) -> int:
    """Put the spellings that fold alike under one name, and count the spellings. Only new ones are folded."""
    tidy, fold = KINDS[kind]
    spellings = fetch(connection, "catalogue/names/spellings", kind=kind)
    new = spellings.filter(spellings["folded"].is_null()).to_pylist()
    for row in new:
        row["tidied"], row["folded"] = tidy(row["spelling"]), fold(row["spelling"])
        row["rank"] = (album_rank if kind == "album" else spelling_rank)(row["tidied"])
    folded = pa.concat_tables([spellings.drop_null(), pa.Table.from_pylist(new, spellings.schema)])
    connection.execute("delete from names where kind = ?", [kind])
    run(connection, "catalogue/names/choose", spellings=folded)
    return len(folded)


def _regroup(connection: DuckDBPyConnection, kind: str) -> None:
    """Join and part the few names that links touch."""
    ruled = [ruling.link for ruling in rulings(connection, kind)]
    found, lesser = found_links(connection, kind)
    scopes: dict[str, tuple[list[Spelling], list[Link], list[Link]]] = defaultdict(lambda: ([], [], []))
    linked = Spellings(connection, kind, (name for link in ruled + found for name in (link.name, link.other)))
    for spelling in linked.best_first:
        scopes[spelling.scope][0].append(spelling)
    for link in ruled:
        scopes[link.scope][1].append(link)
    for link in found:
        scopes[link.scope][2].append(link)
    lesser_keys = set(map(KINDS[kind][1], lesser))
    if rows := [each._asdict() for parts in scopes.values() for each in regrouped(*parts, lesser_keys)]:
        run(connection, "catalogue/names/regroup", kind=kind, regrouped=pa.Table.from_pylist(rows))


def _regroup_genres(connection: DuckDBPyConnection) -> None:
    connection.execute("delete from ruled_genres")
    if ruled := [ruling.link for ruling in rulings(connection, "genre")]:
        linked = Spellings(connection, "genre", (name for link in ruled for name in (link.name, link.other)))
        rows = [(each.tidied, each.key, each.name) for each in regrouped(linked.best_first, ruled, [], ())]
        connection.executemany("insert into ruled_genres values (?, ?, ?)", rows)


def _rulings_to_agree(shown: list[tuple[str, str, str, str]], may_part: bool) -> Iterator[dict[str, str]]:
    """`shown` has each spelling's artist, tidied form, name and wanted name. The strongest rulings come last."""
    members: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    under_one_name: dict[tuple[str, str], set[str]] = defaultdict(set)
    for artist, tidied, name, wanted in shown:
        members[artist, wanted][tidied] = name
        under_one_name[artist, name].add(wanted)

    def leader(artist: str, wanted: str) -> str:
        names = members[artist, wanted]
        return min(names, key=lambda tidied: (tidied != wanted, tidied != names[tidied]))

    for (artist, wanted), spellings in members.items():
        names, best = set(spellings.values()), leader(artist, wanted)
        is_mixed = any(len(under_one_name[artist, name]) > 1 for name in names)
        if len(names) > 1 or (may_part and (is_mixed or (best == wanted and wanted not in names))):
            yield from (
                {"action": "join", "name": name, "other": best, "artist": artist} for name in spellings if name != best
            )
    for (artist, _), all_wanted in under_one_name.items() if may_part else ():
        for name, other in combinations(sorted(leader(artist, wanted) for wanted in all_wanted), 2):
            yield {"action": "part", "name": name, "other": other, "artist": artist}
