"""How the templates write a column's heading and its values."""

import re
from typing import Any

from lnsdb.report import heading
from lnsdb.web import asked
from lnsdb.web.strong_words import is_explicit, veiled
from lnsdb.wording import counted, number, one_line, percent

_HEADINGS = {"title": "Song", "lns": "Novelty", "idf": "Rarity", "count": "Uses", "subject_score": "Sureness"}
_SHARES = ("share", "first_share", "second_share", "subject_score", "repeated_lines")
_LONGEST_NAME = 160


def column_heading(column: str) -> str:
    return _HEADINGS.get(column) or heading(column)


def cell(value: Any, column: str = "") -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return one_line(value, _LONGEST_NAME)
    if column in _SHARES or column.startswith("subject:"):
        return percent(value)
    if isinstance(value, int):
        return str(value) if column == "year" else f"{value:,}"
    return f"{value:.1f}" if column.endswith("lns") else number(value)


def cell_link(row: dict[str, Any], column: str) -> str | None:
    """Where a name in a table leads."""
    if column == "title":
        return f"/song/{row['song_id']}"
    if row[column] is None:
        return None
    links = {
        "artist": asked.link("/artist", name=row[column]),
        "album": asked.link("/search", artist=row.get("artist"), album=row[column]),
        "genre": asked.link("/search", genre=row[column]),
        "subject": asked.link("/search", subject=row[column], artist=asked.text("name") or asked.text("artist")),
        "year": None
        if "title" in row or "album" in row
        else asked.link("/search", year=row[column], artist=asked.text("name")),
    }
    return links.get(column)


def shade(token: Any) -> str:
    """A token's class: by the whole part of its rarest word's IDF, as in the terminal."""
    if not token.words:
        return "unsung" if re.search(r"\w", token.text) else ""
    if token.idf is None:
        return "unlisted"
    return f"rare-{min(int(token.idf), 3)}" if token.idf >= 1 else ""


FILTERS = {"asked": asked.text, "cell": cell, "counted": counted, "percent": percent, "shade": shade, "veiled": veiled}
GLOBALS = {"cell_link": cell_link, "column_heading": column_heading, "is_explicit": is_explicit}
