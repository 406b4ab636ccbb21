"""One song of the database."""

from typing import cast

from flask import abort

from lnsdb.ask import Explanation
from lnsdb.files import NAME_COLUMNS
from lnsdb.store import fetch, value
from lnsdb.web import songs
from lnsdb.web.reader import Reader
from lnsdb.web.view import View

_NAMES = ("song_id", *NAME_COLUMNS)
_MOST_VERSIONS = 100


def song(reader: Reader, song_id: int) -> View:
    with reader.reading() as connection:
        if song_id >= 2**63 or not value(connection, "select exists (from songs where song_id = ?)", song_id):
            abort(404, "No song has this number. It may have been removed; search for its title.")
        [about] = fetch(connection, "web/song", song_id=song_id).to_pylist()
        versions = fetch(connection, "web/versions", song_id=song_id, most=_MOST_VERSIONS)
        text = value(connection, "select lyrics from song_texts where song_id = ?", song_id)
        has_vector = value(connection, "select exists (from song_vectors where song_id = ?)", song_id)
    explained = cast(Explanation, reader.explain(song_id=song_id, limit=None))
    tables = songs.word_tables(explained) | {"versions": versions}
    if has_vector:
        tables["similar"] = reader.similar(song_id=song_id, by="meaning", limit=songs.SIMILAR_ROWS).table
    facts = {name: getattr(explained, name) for name in _NAMES} | songs.score_facts(reader, explained) | about
    return View(
        explained.title or "Untitled song",
        tables,
        # Its advice on prose is for whoever loads the songs.
        explained.sentence.partition(" To score it anyway")[0]
        if explained.status == "not_a_lyric"
        else explained.sentence,
        explained.notes,
        facts | {"lyrics": text},
        shown={"lines": explained.lines, "text": text, "bands": songs.score_bands(reader)},
    )
