"""A pasted or posted text, shown as a song is. Nothing is stored."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import pyarrow as pa
from flask import abort, request

from lnsdb.analysis import analyser_for, as_matrix, songs_of
from lnsdb.ask import Explanation, nearest_songs
from lnsdb.audience import text_audience
from lnsdb.errors import LnsdbError
from lnsdb.files import MAX_LYRIC_BYTES, decode
from lnsdb.web import asked, songs
from lnsdb.web.reader import Reader
from lnsdb.web.view import View

_LONGEST_TITLE = 300
_DEFAULT_SUBJECTS = (
    "These are the default subjects. The collection's are a trained model's, which tags only stored songs."
)


def lyric(reader: Reader) -> View:
    if request.method != "POST" and not asked.file_format():
        return View("Your own lyric")
    text, title, prose = _posted()
    explained = cast(Explanation, reader.explain(lyric=text, title=title, prose=prose, limit=None))
    analyser = analyser_for(reader, "measures", "vector", "subjects")
    analysed = analyser.analyse(songs_of(text, title, prose), despite_model=True)
    [about] = analysed.drop_columns("vector").to_pylist()
    tables: dict[str, pa.Table] = songs.word_tables(explained)
    [vector] = as_matrix(analysed["vector"])
    with reader.reading() as connection:
        level, explicit = text_audience(connection, tables["vocabulary"]["word"].to_pylist(), text, title)
        if not np.isnan(vector[0]):
            tables["similar"] = nearest_songs(reader, connection, vector, songs.SIMILAR_ROWS, among=None)
    facts = {"title": title} | songs.score_facts(reader, explained) | about | {"subjects": about["subjects"] or []}
    facts |= {"level": None if explained.status == "not_english" else level, "explicit": explicit}
    return View(
        title or "Your own lyric",
        tables,
        explained.sentence,
        [*explained.notes, *([_DEFAULT_SUBJECTS] if analyser.ignores_trained_model else [])],
        facts,
        shown={"lines": explained.lines, "text": text, "bands": songs.score_bands(reader)},
    )


def _posted() -> tuple[str, str | None, bool]:
    """The text, its title, and whether it is prose on purpose: from a form, from JSON, or as the whole body."""
    fields: Any = request.form
    if request.is_json:
        try:
            fields = request.get_json(silent=True)
        except RecursionError:
            fields = None
    elif request.mimetype == "text/plain":
        fields = {**request.args, "text": decode(request.get_data())}
    if not isinstance(fields, Mapping) or not all(
        isinstance(fields.get(name) or "", str) for name in ("text", "title")
    ):
        raise LnsdbError('Post an object such as {"text": "...", "title": "..."}.')
    # JSON can hold half an emoji, and a form sends each line break as two bytes.
    text, title = (
        (fields.get(name) or "").encode(errors="replace").replace(b"\r\n", b"\n") for name in ("text", "title")
    )
    if len(text) > MAX_LYRIC_BYTES:
        abort(413)
    if not text.strip():
        raise LnsdbError('There is no text. Paste a lyric, or post it as "text".')
    return text.decode(), title.decode().strip()[:_LONGEST_TITLE] or None, fields.get("prose") in (True, "1", "true")
