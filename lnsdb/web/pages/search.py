"""Songs by title, artist, phrase or meaning, or just by the filters."""

from dataclasses import replace

from lnsdb.errors import LnsdbError
from lnsdb.store import Rows
from lnsdb.web import asked
from lnsdb.web.reader import Reader
from lnsdb.web.songs import with_details
from lnsdb.web.view import View

_ROWS = 20
_DEEPEST = 5000


def search(reader: Reader) -> View:
    query, filters = asked.text("q"), asked.song_filters()
    page = asked.paging(_ROWS, may_be_all=not query)
    if not query:
        lowest = asked.text("order") == "lowest"
        ranking = reader.top("songs", limit=page.size, offset=page.offset, lowest=lowest, **filters)
        return _view(reader, ranking, page, total=ranking.total, has_more=page.offset + len(ranking) < ranking.total)
    if page.offset >= _DEEPEST:
        raise LnsdbError(f"A search shows its first {_DEEPEST:,} songs. Narrow it to see others.")
    end = min(page.offset + (page.size or 0), _DEEPEST)
    # One song more than is shown tells whether there is another page.
    found = reader.search(query, by=asked.text("by"), limit=end + 1, **filters)  # type: ignore[arg-type]
    shown = replace(found, table=found.table[page.offset : end])
    return _view(reader, shown, page, total=None, has_more=end < min(len(found), _DEEPEST))


def _view(reader: Reader, songs: Rows, page: asked.Paging, *, total: int | None, has_more: bool) -> View:
    return View(
        "Search",
        {"rows": with_details(reader, songs.table)},
        songs.reading,
        songs.notes,
        {"total": total, "page": page.number, "has_more": has_more},
        shown={"offset": page.offset},
    )
