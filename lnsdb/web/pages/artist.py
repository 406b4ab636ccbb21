"""One artist: their rank, career, words, subjects, songs and neighbours."""

from contextlib import suppress
from dataclasses import asdict
from typing import cast

import pyarrow as pa
from flask import abort

from lnsdb.ask import ArtistExplanation
from lnsdb.catalogue import find_artist
from lnsdb.errors import LnsdbError
from lnsdb.report import plot_of
from lnsdb.web import asked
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
    songs = reader.top("songs", artist=name, limit=_SONGS)
    tables = {
        "songs": songs.table,
        "albums": reader.top("albums", artist=name, by_year=True, min_lyrics=1, limit=None).table,
    }
    with suppress(LnsdbError):  # No song is tagged.
        tables["subjects"] = reader.top("subjects", artist=name, limit=_SUBJECTS).table
    facts = {"artist": name, "scored_songs": songs.total}
    try:
        explained = cast(ArtistExplanation, reader.explain(artist=name, limit=_WORDS))
    except LnsdbError as error:  # They have only covers, or no scored song.
        return View(name, tables, error.message, facts=facts | dict.fromkeys(_FACTS))
    count, score = pa.int64(), pa.float64()
    tables |= {
        "years": table_of(explained.career, year=count, lyrics=count, lns=score, low_lns=score, high_lns=score),
        "signature_words": table_of(explained.signature_words, word=pa.string(), lyrics=count, idf=score, weight=score),
        "similar": reader.similar(name, by="meaning", limit=SIMILAR_ROWS).table,
    }
    facts |= {fact: each for fact, each in asdict(explained).items() if fact in _FACTS}
    return View(name, tables, explained.sentence, explained.notes, facts, {"artist": Figure(plot_of(explained))})
