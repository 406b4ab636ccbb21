"""Worksheets for a class. data/worksheet/page.html lays them out and escapes them."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack, cast

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names, as_list, either
from lnsdb.ask import SongFilters, top
from lnsdb.audience import LEVELS, level_number
from lnsdb.catalogue import find_song, require_songs
from lnsdb.errors import LnsdbError
from lnsdb.files import output_file, write_text
from lnsdb.measures import known_words, read_word_list
from lnsdb.messages import Message, Parameter
from lnsdb.report.exercises import Learners, Sheet, exercises
from lnsdb.report.page import sha256
from lnsdb.resources import DATA, render
from lnsdb.search import search
from lnsdb.store import Store, fetch, value
from lnsdb.text import ENGLISH, Cleaner
from lnsdb.wording import counted, one_line

_MOST_SHEETS = 200
_PAGE_SUFFIXES = (".html", ".htm")
# Beside a song that is named, these describe the class or say whose song it is. The other filters have no use there.
_FOR_NAMED_SONGS = {"artist", "level", "commonest", "word_list", "columns", "inflections", "clean", "allow_explicit"}
_UNSET = {"min_lns": 0, "max_lns": 100}


@dataclass(frozen=True)
class Worksheets:
    """The `sheets`, one a song, and the `files` that were written."""

    sheets: list[Sheet]
    notes: list[str]
    files: list[Path]

    @property
    def html(self) -> str:
        """All the sheets as one self-contained page, with the keys last."""
        return _page(self.sheets)

    @property
    def content_security_policy(self) -> str:
        """What a server must allow for the page: its one style sheet."""
        return _policy()


def worksheet(
    store: Store,
    path: str | os.PathLike[str] | None = None,
    *,
    song_id: int | list[int] | None = None,
    external_id: Names = None,
    title: Names = None,
    query: str | None = None,
    limit: int | None = None,
    gaps: int = defaults.GAPS,
    seed: int = defaults.SEED,
    overwrite: bool = False,
    **filters: Unpack[SongFilters],
) -> Worksheets:
    """For each song: a gap-fill, the lyric with the words above the class's level marked and listed, and a key.

    Name the songs by `song_id`, `external_id` or `title`. Otherwise they are the first `limit`, 10 by default, that
    `search` finds for the `query`, or that `top` ranks under the filters. Explicit songs need `allow_explicit`.
    The class knows the words of its `level`, the `commonest` and its `word_list`; given none, the song's level.
    A `path` that ends in .html gets all the sheets, and a folder a file for each. The result has the `html`.
    """
    if unknown := sorted(filters.keys() - SongFilters.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    for name, number in {"gaps": gaps, "seed": seed}.items():
        if number < 0:
            raise LnsdbError(Parameter(name, number), ": give a whole number of 0 or more.")
    level = None if (typed := filters.get("level")) is None else level_number(typed)
    listed: set[str] = set()
    if filters.get("word_list") is not None:  # It may be a stream, so it is read once.
        listed = read_word_list(filters["word_list"], filters.pop("columns", None) or None)
        filters["word_list"] = listed
    named = {"song_id": as_list(song_id), "external_id": as_list(external_id), "title": as_list(title)}
    is_named = any(named.values())
    _require_few(sum(map(len, named.values())) if is_named else limit or 0)

    with store.reading() as connection:
        require_songs(connection)
        if not value(connection, "select exists (from song_texts)"):
            raise LnsdbError("This database has bags of words but no texts to print. Load the lyrics themselves.")
        known = known_words(connection, filters.get("commonest") or 0, listed, inflections=False).words
        song_ids = _named(connection, named, {**filters, "query": query, "limit": limit}) if is_named else []
    notes: list[str] = []
    if not is_named:
        song_ids, notes = _picked(store, query, defaults.WORKSHEETS if limit is None else limit, filters)
    with store.reading() as connection:
        wanted = pa.table({"song_id": pa.array(song_ids, pa.int64()), "place": np.arange(len(song_ids))})
        songs = fetch(connection, "report/worksheet_songs", wanted=wanted).to_pylist()

    cleaner, sheets = Cleaner(ENGLISH.trusting), []
    for song in songs:
        if fault := _fault(song, allow_explicit=bool(filters.get("allow_explicit"))):
            if is_named:
                raise LnsdbError(fault)
            notes.append(fault)
            continue
        class_level = level or (0 if known else level_number(song["level"]))
        parts = exercises(cleaner, song["lyrics"], song["title"], Learners(class_level, known), gaps=gaps, seed=seed)
        names = song["song_id"], song["artist"], song["title"], song["level"]
        sheets.append(Sheet(*names, LEVELS[class_level - 1] if class_level else None, *parts))
    if not sheets:
        raise LnsdbError("There is no song to make a worksheet of.", *(Message(" ", note) for note in notes))
    made = Worksheets(sheets, notes, [])
    return made if path is None else replace(made, files=_write(store, sheets, Path(path).expanduser(), overwrite))


def _require_few(songs: int) -> None:
    if songs > _MOST_SHEETS:
        raise LnsdbError(f"That is {counted(songs, 'worksheet')}. Choose at most {_MOST_SHEETS} songs at a time.")


def _named(connection: DuckDBPyConnection, named: dict[str, list[Any]], others: dict[str, Any]) -> list[int]:
    if unused := [name for name in _given(others) if name not in _FOR_NAMED_SONGS]:
        raise LnsdbError(Parameter(unused[0]), " chooses songs, and these are named already. Leave it out.")
    artists = as_list(others.get("artist"))
    if len(artists) > 1:
        raise LnsdbError(
            "Give one ", Parameter("artist"), " for all the songs, or name them by ", Parameter("song_id"), "."
        )
    artist = next(iter(artists), None)
    songs = (find_song(connection, artist=artist, **{kind: each}) for kind, given in named.items() for each in given)
    return list(dict.fromkeys(song.song_id for song in songs))


def _given(options: dict[str, Any]) -> list[str]:
    return [name for name, given in options.items() if given and given != _UNSET.get(name)]


def _picked(store: Store, query: str | None, limit: int, filters: SongFilters) -> tuple[list[int], list[str]]:
    if query is None and set(_given(dict(filters))) <= {"allow_explicit"}:
        raise LnsdbError("Choose songs with ", either("title", "song_id", "query", "level", "subject"), ".")
    # Any level, if none is given, makes it a pick for a class: in English, and clean unless otherwise allowed.
    filters = cast(SongFilters, {**filters, "level": filters.get("level") or LEVELS[-1]})
    rows = (
        top(store, "songs", limit=limit, **filters) if query is None else search(store, query, limit=limit, **filters)
    )
    return rows.table["song_id"].to_pylist(), list(rows.notes)


def _fault(song: dict[str, Any], *, allow_explicit: bool) -> str | None:
    """Why the song gets no sheet."""
    name = f"Song {song['song_id']}" + (f', "{one_line(song["title"], 80)}",' if song["title"] else "")
    if song["explicit"] is None:
        return f"{name} has no words to teach: it is empty, excluded, or not a lyric."
    if song["explicit"] and not allow_explicit:
        return Message(f"{name} is explicit. To print it anyway, use ", Parameter("allow_explicit", True), ".")
    if song["lyrics"] is None:
        return f"{name} came as a bag of words, with no text to print."
    return None if song["level"] else f"{name} is not in English, so its words have no levels."


def _write(store: Store, sheets: list[Sheet], path: Path, overwrite: bool) -> list[Path]:
    if path.suffix[1:].isalpha() and not path.is_dir():  # "Unit 4.1" is a folder.
        pages = {path: sheets}
    else:
        pages = {path / f"{sheet.song_id}-{_file_stem(sheet.title)}.html": [sheet] for sheet in sheets}
    for target in pages:
        output_file(target, _PAGE_SUFFIXES, store.path, overwrite=overwrite)
    for target, shown in pages.items():
        write_text(target, _page(shown), overwrite=overwrite)
    return list(pages)


def _file_stem(title: str | None) -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in (title or "")[:50].lower()).split()
    return "-".join(words) or "song"


def _page(sheets: list[Sheet]) -> str:
    return render("worksheet/page.html", sheets=sheets, style=_style(), policy=_policy(), line=one_line)


def _style() -> str:
    return (DATA / "worksheet" / "page.css").read_text("utf-8")


def _policy() -> str:
    return f"default-src 'none'; img-src data:; style-src 'sha256-{sha256(_style())}'"
