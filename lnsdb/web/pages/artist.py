"""One artist: their rank, career, words, subjects, songs and neighbours."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import cast

import pyarrow as pa
from flask import abort

from lnsdb.ask import ArtistExplanation
from lnsdb.catalogue import find_artist
from lnsdb.errors import LnsdbError
from lnsdb.report import plot_of
from lnsdb.web import asked
from lnsdb.web.choices import choices
from lnsdb.web.reader import Reader
from lnsdb.web.songs import SIMILAR_ROWS
from lnsdb.web.view import Figure, View, table_of
from lnsdb.web.wording import worded

_SONGS = 12
_SUBJECTS = 8
_WORDS = 24
_FACTS = ("lyrics", "lns", "low_lns", "high_lns", "rank", "ranked_artists", "standing", "covers", "undated")


def artist(reader: Reader) -> View:
    with reader.reading() as connection:
        try:
            name = find_artist(connection, asked.text("name") or "").name
        except LnsdbError as error:
            abort(404, worded(error.message, reader.path))
    # The two halves take about as long, and drawing uses only one core.
    with ThreadPoolExecutor(1) as beside:
        ranked = beside.submit(_rankings, reader, name, is_tagged=bool(choices(reader).subjects))
        view = _explained(reader, name)
        if view.figures and not asked.file_format():
            _ = view.figures["artist"].svg
        songs, tables = ranked.result()
    return replace(view, tables={**tables, **view.tables}, facts={"artist": name, "scored_songs": songs, **view.facts})


def _rankings(reader: Reader, name: str, *, is_tagged: bool) -> tuple[int, dict[str, pa.Table]]:
    """The number of their scored songs, and the tables that `top` gives."""
    songs = reader.top("songs", artist=name, limit=_SONGS)
    albums = reader.top("albums", artist=name, by_year=True, min_lyrics=1, limit=None)
    tables = {"songs": songs.table, "albums": albums.table}
    if is_tagged:
        tables["subjects"] = reader.top("subjects", artist=name, limit=_SUBJECTS).table
    return songs.total, tables


def _explained(reader: Reader, name: str) -> View:
    try:
        explained = cast(ArtistExplanation, reader.explain(artist=name, limit=_WORDS))
    except LnsdbError as error:  # They have only covers, or no scored song.
        return View(name, reading=error.message, facts=dict.fromkeys(_FACTS))
    count, score = pa.int64(), pa.float64()
    tables = {
        "years": table_of(explained.career, year=count, lyrics=count, lns=score, low_lns=score, high_lns=score),
        "signature_words": table_of(explained.signature_words, word=pa.string(), lyrics=count, idf=score, weight=score),
        "similar": reader.similar(name, by="meaning", limit=SIMILAR_ROWS).table,
    }
    facts = {fact: getattr(explained, fact) for fact in _FACTS}
    return View(name, tables, explained.sentence, explained.notes, facts, {"artist": Figure(plot_of(explained))})
