"""What a table's first cells say of its columns, where the headers do not say enough."""

import re
from collections.abc import Callable, Iterable, Sequence

Sample = Callable[[str], Sequence[str | None]]  # A header's first cells.
SAMPLE_ROWS = 200
BEETS_SEPARATOR = "\\␀"

_OF_LYRICS = re.compile(r"(?i)lyric(?!ist)|^\W*(?:song|text)?[\W_]*lines?[\W_]*(?:text)?$")
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)transl|summar|meaning|annot|descr|copyright|credit|writ|author|title|path|file|url|state|by$"
)
_OF_A_TRACK = re.compile(r"(?i)(?:track|song)[\W_]*(?:title|name)")


def rows_as_sample(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> Sample:
    def sample(header: str) -> list[str | None]:
        index = headers.index(header)
        return [str(row[index] or "") for row in rows[:SAMPLE_ROWS] if len(row) > index]

    return sample


def wordiest(headers: Iterable[str], sample: Sample) -> str | None:
    """The column with the most words in a cell, if any has sentences."""
    words = {header: _mean_words(sample(header)) for header in headers}
    return max((header for header in words if words[header] >= 3), key=words.__getitem__, default=None)


def unusual_lyrics_header(headers: Iterable[str], sample: Sample) -> str | None:
    """The only header such as "lyric_all" or "line" that has sentences under it."""
    likely = [h for h in headers if _OF_LYRICS.search(h) and not _OF_SOMETHING_ELSE.search(h) and wordiest([h], sample)]
    return likely[0] if len(likely) == 1 else None


def track_header(headers: Iterable[str]) -> str | None:
    return next(filter(_OF_A_TRACK.fullmatch, headers), None)


def better_headers(picked: dict[str, str], free: Sequence[str], sample: Sample) -> dict[str, str]:
    """Roles for which the usual header is the wrong one."""
    better = {}
    # In R's genius package, "title" is the album's.
    track = track_header(free)
    if track and picked.get("title", "").lower() == "title":
        albums, tracks = (set(filter(None, sample(header))) for header in (picked["title"], track))
        if albums and len(tracks) >= 2 * len(albums):
            better = {"title": track} | ({} if "album" in picked else {"album": picked["title"]})
    # Since 2.7, beets no longer keeps "genre" up to date.
    if picked.get("genre") == "genre" and "genres" in free:
        is_beets = "mb_trackid" in free or any(BEETS_SEPARATOR in (cell or "") for cell in sample("genres"))
        better |= {"genre": "genres"} if is_beets else {}
    return better


def _mean_words(cells: Sequence[str | None]) -> float:
    counts = [len(cell.split()) for cell in cells if cell]
    return sum(counts) / (len(counts) or 1)
