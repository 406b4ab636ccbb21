"""The artists and songs that an unmatched entry of a chart may have meant."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np
from duckdb import DuckDBPyConnection
from rapidfuzz import fuzz, process, utils

from lnsdb.catalogue import artist_key, credited_names, name_key, title_key
from lnsdb.store import run

_SHOWN = 3
# On rapidfuzz's scale of 0 to 100.
_LEAST_NAME_LIKENESS, _LEAST_TITLE_LIKENESS = 70, 78
_LEAST_LIKENESS_OF_ONE_ARTIST = 85
_CREDITS_AT_ONCE = 128


def nearest_artists(connection: DuckDBPyConnection, credits: Sequence[str]) -> list[list[str]]:
    """For each credit, the likeliest names, best first."""
    near = _near_artists(connection, credits)
    return [list(near[credit].values())[:_SHOWN] for credit in credits]


def nearest_songs(connection: DuckDBPyConnection, songs: Sequence[tuple[str, str]]) -> list[list[str]]:
    """For each credit and title, the likeliest songs of that artist as "Artist - Title", best first."""
    near = _near_artists(connection, [credit for credit, _ in songs])
    folded = cache(title_key)
    by_artist: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    by_title: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for key, artist, title in run(
        connection,
        "compare/charts/nearby_songs",
        artist_keys=list({key for keys in near.values() for key in keys}),
        titles=[title for _, title in songs],
    ):
        if folded(title) not in by_artist[key]:
            by_artist[key][folded(title)] = song = (artist or "", title)
            by_title[folded(title)].append(song)

    def nearest(credit: str, title: str) -> list[str]:
        candidates = set(by_title.get(folded(title), ()))
        for key in near[credit]:
            candidates.update(song for other, song in by_artist[key].items() if _alike(folded(title), other))
        candidates = {song for song in candidates if not credit or _may_be_one_artist(credit, song[0])}
        ranked = sorted(candidates, key=lambda song: (-_likeness((credit, title), song), song))
        return [f"{artist or '?'} - {other}" for artist, other in ranked[:_SHOWN]]

    return [nearest(credit, title) for credit, title in songs]


def _may_be_one_artist(credit: str, other: str) -> bool:
    """A name of one credit is in the other too, perhaps misspelled."""
    names, others = ({*map(name_key, credited_names(each)), artist_key(each)} - {""} for each in (credit, other))
    return any(fuzz.ratio(name, key) >= _LEAST_LIKENESS_OF_ONE_ARTIST for name in names for key in others)


def _alike(title: str, other: str) -> bool:
    """One of the keys is the other misspelled, or lacks its subtitle."""
    shorter, longer = (title, other) if len(title) < len(other) else (other, title)
    return (len(shorter) > 4 and shorter in longer) or fuzz.ratio(title, other) >= _LEAST_TITLE_LIKENESS


def _likeness(song: tuple[str, str], other: tuple[str, str]) -> float:
    artists = fuzz.token_set_ratio(song[0], other[0], processor=utils.default_process)
    return artists + fuzz.ratio(song[1], other[1], processor=utils.default_process)


def _near_artists(connection: DuckDBPyConnection, credits: Sequence[str]) -> dict[str, dict[str, str]]:
    """For each credit, the names of the likeliest artists by their keys, best first."""
    artists = defaultdict(list)
    for folded, key, name in run(connection, "compare/charts/artists"):
        artists[folded].append((key, name))
    near = _near_keys(set(credits), artists)
    return {credit: dict(artist for key in keys for artist in artists[key]) for credit, keys in near.items()}


def _near_keys(credits: Iterable[str], known: Collection[str]) -> dict[str, list[str]]:
    """For each credit, the keys of its own names, of names that begin with it, and of like spellings."""
    keys, remaining, near = sorted(known), sorted(credits), {}
    for start in range(0, len(remaining), _CREDITS_AT_ONCE):
        block = remaining[start : start + _CREDITS_AT_ONCE]
        wanted = [artist_key(credit) for credit in block]
        likeness = process.cdist(wanted, keys, scorer=fuzz.ratio, score_cutoff=_LEAST_NAME_LIKENESS, dtype=np.uint8)
        for credit, key, row in zip(block, wanted, likeness, strict=True):
            own = [each for each in (key, *map(name_key, credited_names(credit))) if each in known]
            after = bisect_left(keys, key)
            longer = [each for each in keys[after : after + _SHOWN] if key and each.startswith(key)]
            alike = np.flatnonzero(row)
            spellings = [keys[at] for at in alike[np.argsort(100 - row[alike], kind="stable")[:_SHOWN]]]
            near[credit] = list(dict.fromkeys([*own, *longer, *spellings]))
    return near
