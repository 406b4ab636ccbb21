"""Every ranking, a page at a time."""

from dataclasses import replace

from lnsdb.report import plot_of
from lnsdb.web import asked
from lnsdb.web.reader import Reader
from lnsdb.web.strong_words import veiled_table
from lnsdb.web.view import Figure, View

_ROWS = 50
_COLUMNS = {
    "songs": ("title", "artist", "year"),
    "artists": ("artist", "lyrics"),
    "albums": ("album", "artist", "year", "lyrics"),
    "genres": ("genre", "artists", "lyrics"),
    "years": ("year", "artists", "lyrics"),
    "subjects": ("subject", "artists", "share", "lns", "songs"),
}


def ranking(reader: Reader, what: str = "artists") -> View:
    page, order = asked.paging(_ROWS, may_be_all=True), asked.text("order")
    ranked = reader.top(
        what,
        measure=asked.text("measure"),
        limit=page.size,
        offset=page.offset,
        lowest=order == "lowest",
        by_year=order == "time",
        min_lyrics=asked.whole_number("min_lyrics"),
        **asked.song_filters(),
    )
    columns = [name for name in _COLUMNS[what] if name != ranked.measure and name in ranked.columns]
    has_figure = len(ranked) > 1 and page.number == 1 and page.size is not None
    return View(
        "What the songs are about" if what == "subjects" else f"{what.capitalize()} in order",
        {"rows": ranked.table},
        ranked.reading,
        ranked.notes,
        {
            "measure": ranked.measure,
            "total": ranked.total,
            "page": page.number,
            "has_more": page.offset + len(ranked) < ranked.total,
        },
        {what: Figure(plot_of(replace(ranked, table=veiled_table(ranked.table))))} if has_figure else {},
        {"columns": ["rank", *columns, ranked.measure]},
    )
