"""Songs by title, artist, phrase or meaning, or just by the filters."""

from lnsdb.errors import LnsdbError
from lnsdb.web import asked
from lnsdb.web.reader import Reader
from lnsdb.web.songs import with_details
from lnsdb.web.view import View

_ROWS = 20
_DEEPEST = 5000


def search(reader: Reader) -> View:
    query, filters, page = asked.text("q"), asked.song_filters(), asked.paging(_ROWS, may_be_all=not asked.text("q"))
    if query:
        end = page.offset + (page.size or 0)
        if end > _DEEPEST:
            raise LnsdbError(f"A search shows its first {_DEEPEST:,} songs. Narrow it to see others.")
        found = reader.search(query, by=asked.text("by"), limit=end + 1, **filters)  # type: ignore[arg-type]
        rows, total, has_more = found.table[page.offset : end], None, end < min(len(found), _DEEPEST)
    else:
        lowest = asked.text("order") == "lowest"
        found = ranking = reader.top("songs", limit=page.size, offset=page.offset, lowest=lowest, **filters)
        rows, total, has_more = found.table, ranking.total, page.offset + len(found) < ranking.total
    return View(
        "Search",
        {"rows": with_details(reader, rows)},
        found.reading,
        found.notes,
        {"total": total, "page": page.number, "has_more": has_more},
        shown={"offset": page.offset},
    )
