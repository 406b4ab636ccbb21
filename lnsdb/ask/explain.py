"""The words behind one song's score."""

import math
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from lnsdb import defaults
from lnsdb.arguments import either, row_limit
from lnsdb.ask.artist_explanation import ArtistExplanation, explain_artist
from lnsdb.ask.song_explanation import Explanation, Word, explanation
from lnsdb.catalogue import artist_key, find_song, title_key
from lnsdb.errors import LnsdbError
from lnsdb.files import ReadOptions, Sources, is_path, name_of, open_songs
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.novelty import scorer_for
from lnsdb.store import Store, fetch, run, value
from lnsdb.text import ENGLISH, RULES_VERSION, Sifter


def explain(
    store: Store | None,
    source: "Sources | None" = None,
    *,
    lyric: str | None = None,
    artist: str | None = None,
    title: str | None = None,
    song_id: int | None = None,
    external_id: str | None = None,
    prose: bool = False,
    limit: int | None = defaults.EXPLAINED_WORDS,
    seed: int | None = None,
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
) -> Explanation | ArtistExplanation:
    """Explain a `lyric`, the song in a file, a song of the database or, given only `artist`, an artist.

    `title`, `artist` and `external_id` also choose among a file's songs. `limit` is the number of rarest
    or signature words, None for all; `seed` is that of an artist's interval. Nothing is stored.
    `prose` and a lyric's `title` are as in `score`.
    """
    limit = row_limit(limit)
    external_id = None if external_id is None else str(external_id)
    wanted = {"title": title, "artist": artist, "song_id": song_id, "external_id": external_id}
    given = {name for name, typed in (wanted | {"source": source, "lyric": lyric}).items() if typed is not None}
    if (columns or table) and source is None:
        raise LnsdbError(
            Parameter("columns" if columns else "table"), " applies to a file, and none was named. Leave it out."
        )
    if prose and source is None and lyric is None:
        advice = "Load the song again with it to change what is stored."
        raise LnsdbError(Parameter("prose", True), " applies to a text that is not in the database. ", advice)
    if store and given == {"artist"}:
        return explain_artist(store, str(artist), limit=limit, seed=seed or 0)
    if seed is not None:
        raise LnsdbError(Parameter("seed"), " applies to an artist, not to a song. Leave it out.")

    if lyric is not None:
        if given - {"lyric", "title"}:
            raise LnsdbError("Give a lyric or name a song, not both.")
        return _of_text(store, lyric, {"title": title}, limit, prose)
    if source is not None:
        if song_id is not None:
            raise LnsdbError(Parameter("song_id"), " names a song of the database. Give that or a file, not both.")
        song = _song_in(source, {"columns": columns, "table": table, "encoding": encoding}, title, artist, external_id)
        return _of_text(store, song["lyrics"] or "", song, limit, prose)
    if not store or not given:
        raise LnsdbError("Name what to explain: a file, ", either("title", "song_id", "external_id", "artist"), ".")
    return _of_stored(store, wanted, limit)


def _of_stored(store: Store, wanted: dict[str, Any], limit: int | None) -> Explanation:
    with store.reading() as connection:
        song = find_song(connection, **wanted)
        [score] = fetch(connection, "ask/explain/score", song_id=song.song_id, lyric_id=song.lyric_id).to_pylist()
        bag = [Word(*row) for row in run(connection, "ask/explain/words", lyric_id=song.lyric_id)]
        text = value(connection, "select coalesce(lyrics, '') from song_texts where song_id = ?", song.song_id)
        [(title, prose)] = connection.execute(
            "select title, prose from songs where song_id = ?", [song.song_id]
        ).fetchall()
        is_restored = value(connection, "select ? in (from restored_songs)", song.song_id)
        rules_version = value(connection, "select rules_version from cleaning_rules")
    trace, notes = None, []
    if text is None:
        notes.append("The song came as a bag of words, with no text to show.")
    elif rules_version != RULES_VERSION:
        reason = "The lyric is left out, because other rules than today's cleaned it. "
        notes.append(Message(reason, "Run ", Verb("reclean"), "."))
    else:
        trace = Sifter(ENGLISH.trusting if is_restored else ENGLISH).trace(text, title, prose=prose)
    return explanation(asdict(song), score, bag, trace, limit=limit, notes=notes)


def _of_text(store: Store | None, lyric: str, names: dict[str, Any], limit: int | None, prose: bool) -> Explanation:
    scorer = scorer_for(store)
    score = asdict(scorer.score(lyric, names["title"], prose=prose))
    trace = scorer.sifter.trace(lyric.encode(errors="replace").decode(), names["title"], prose=prose)
    counts = Counter(word for line in trace.lines for _, words in line for word in words)
    documents, document_counts = scorer.frequencies.documents, scorer.frequencies.document_counts
    bag = [
        Word(word, count, math.log10(documents / found) if (found := document_counts.get(word)) else None)
        for word, count in counts.items()
    ]
    return explanation(names, score, bag, trace, limit=limit)


def _song_in(
    source: "Sources", options: "ReadOptions", title: str | None, artist: str | None, external_id: str | None
) -> dict[str, Any]:
    """The only song of a file, or the only one with these names."""
    name = name_of(source)
    if is_path(source) and name != "-" and not name.startswith("~") and not os.path.lexists(name):
        raise LnsdbError(f"{name[:80]}: no such file. For the database's songs, use ", either("title", "artist"), ".")
    wanted = ("external_id", str, external_id), ("artist", artist_key, artist), ("title", title_key, title)
    tests = [(column, fold, fold(typed)) for column, fold, typed in wanted if typed is not None]
    found: list[dict[str, Any]] = []
    for songs in open_songs(source, options):
        for column, fold, key in tests:
            songs = songs.filter(pa.array([fold(cell or "") == key for cell in songs[column].to_pylist()], pa.bool_()))
        found += songs.slice(0, 2).to_pylist()
        if len(found) > 1:
            advice = either("title", "artist", "external_id"), ", or load them and use ", Parameter("song_id"), "."
            raise LnsdbError(f"{name}: several songs{' fit' if tests else ''}. Choose one with ", *advice)
    if not found:
        raise LnsdbError(
            f"{name}: no song{' fits' if tests else ''}. ", Verb("score_songs", "FILE"), " lists the songs of a file."
        )
    return found[0]
