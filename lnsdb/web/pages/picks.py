"""The songs that were ticked, as worksheets or as a playlist."""

from flask import Response, request

from lnsdb.errors import LnsdbError
from lnsdb.store import value
from lnsdb.web import asked
from lnsdb.web.guards import NO_FRAMES
from lnsdb.web.reader import Reader


def worksheet(reader: Reader) -> Response:
    made = reader.worksheet(
        song_id=_ticked(reader), level=asked.text("level"), allow_explicit=asked.text("language") == "any"
    )
    return Response(made.html, headers={"Content-Security-Policy": f"{made.content_security_policy}; {NO_FRAMES}"})


def playlist(reader: Reader) -> Response:
    saved = {"Content-Disposition": "attachment; filename=songs.m3u"}
    return Response(reader.playlist(_ticked(reader)).text, mimetype="audio/x-mpegurl", headers=saved)


def _ticked(reader: Reader) -> list[int]:
    if not (song_ids := [each for each in request.args.getlist("song", int) if 0 <= each < 2**63]):
        raise LnsdbError("No song is ticked. Go back, and tick the box beside each song that you want.")
    with reader.reading() as connection:
        found = value(connection, "select count(*) from songs where song_id in (select unnest(?::bigint[]))", song_ids)
    if found < len(set(song_ids)):
        raise LnsdbError("A ticked song is no longer in the collection. Search again, and tick the songs anew.")
    return song_ids
