"""Songs that came from audio files, as an M3U playlist."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import numpy as np
import pyarrow as pa

from lnsdb.arguments import as_list
from lnsdb.errors import LnsdbError
from lnsdb.files import output_file, write_text
from lnsdb.store import Rows, Store, run
from lnsdb.wording import counted, one_line

_LONGEST_NAME = 200


@dataclass(frozen=True)
class Playlist:
    """The `text` of an M3U file, and the songs that it plays."""

    text: str
    song_ids: list[int]
    notes: list[str]


def playlist(
    store: Store,
    songs: Rows | pa.Table | Iterable[int],
    file: str | os.PathLike[str] | None = None,
    *,
    overwrite: bool = False,
) -> Playlist:
    """An M3U playlist of these song_ids, or of any rows with that column, in their order.

    It is saved in `file`, if given. Songs without an audio file are left out, and a note counts them.
    """
    target = None if file is None else output_file(file, (".m3u", ".m3u8"), store.path, overwrite=overwrite)
    song_ids = _song_ids(songs)
    with store.reading() as connection:
        wanted = pa.table({"song_id": song_ids, "place": np.arange(len(song_ids))})
        found = run(connection, "report/playlist", wanted=wanted)
    if not found:
        reason = "None of these songs came from an audio file" if len(song_ids) else "No song was chosen"
        raise LnsdbError(f"{reason}, so there is no playlist. Load a folder of music, and choose songs from it.")
    lines, moved = ["#EXTM3U"], 0
    for _, artist, title, source, audio in found:
        # A table may name the file from its own folder.
        path = Path(audio) if PureWindowsPath(audio).is_absolute() else Path(source).absolute().parent / audio
        name = " - ".join(filter(None, [artist, title or path.stem]))
        lines += [f"#EXTINF:-1,{one_line(name, _LONGEST_NAME)}", _entry(path)]
        moved += not os.path.isfile(path)  # noqa: PTH113 (it raises nothing for a path that cannot be one)
    notes = []
    if silent := len(song_ids) - len(found):
        notes.append(f"Left out of the playlist: {counted(silent, 'song')} with no audio file.")
    if moved:
        notes.append(f"The playlist names {counted(moved, 'file')} that cannot be found here now.")
    text = "\n".join(lines) + "\n"
    if target:
        write_text(target, text, overwrite=overwrite)
    return Playlist(text, [song_id for song_id, *_ in found], notes)


def _song_ids(songs: Rows | pa.Table | Iterable[int]) -> pa.Array:
    if isinstance(songs, Rows) or hasattr(songs, "columns"):
        table = pa.table(songs)
        if "song_id" not in table.column_names:
            raise LnsdbError("A playlist needs songs, and these rows have no song_id column.")
        songs = table["song_id"].to_pylist()
    try:
        return pa.array(as_list(songs), pa.int64())
    except (pa.ArrowException, OverflowError) as error:
        raise LnsdbError("A playlist needs song_ids, which are whole numbers.") from error


def _entry(path: Path) -> str:
    """M3U has no escapes, so a path that could break its line is written as a URL."""
    return str(path) if str(path).isprintable() else path.absolute().as_uri()
