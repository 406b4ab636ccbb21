"""The lyric and title of each row of a batch, as a load reads them, but whichever rows stand beside it."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.headers import SONG_ROLES, Request, distinct
from lnsdb.files.readers.samples import track_header, unusual_lyrics_header
from lnsdb.files.readers.song_batches import SONGS
from lnsdb.files.readers.songs import SongReader
from lnsdb.messages import Parameter
from lnsdb.wording import quoted_names


def lyrics_and_titles(batch: pa.RecordBatch, columns: Mapping[str, str]) -> pa.Table:
    if any(columns.get(role) for role in ("line", "word", "count")):
        raise LnsdbError(Parameter("columns"), ": each row must be a whole song. Join its lines or words first.")
    columns = {role: header for role, header in columns.items() if role != "line"}
    columns |= _settled_by_headers(distinct(batch.schema.names), columns)
    reader = SongReader([batch], columns=columns | {"line": ""})
    return pa.Table.from_batches(reader, SONGS).select(["lyrics", "title"])


def _settled_by_headers(headers: Sequence[str], columns: Mapping[str, str]) -> dict[str, str]:
    """A load settles these by a file's first cells, which would differ from one batch to the next."""
    free = [header for header in headers if header not in columns.values()]
    titles = [header for header in free if header.lower() == "title"]
    if "title" not in columns and titles and (track := track_header(free)):
        raise LnsdbError(
            f"The title column could be any of {quoted_names([*titles, track])}. Choose with ",
            Parameter("columns", {"title": track}),
            ".",
        )
    if "lyrics" in columns or Request(SONG_ROLES, ["lyrics"], columns).fits(headers):
        return {}
    unusual = unusual_lyrics_header(free, lambda header: ["as if a sentence"])
    return {"lyrics": unusual} if unusual else {}
