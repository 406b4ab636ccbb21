"""Where the records are in a JSON document."""

import re
from typing import Any

from lnsdb.files.readers.headers import WRAPPERS, Request
from lnsdb.files.readers.lyric_formats.heads import SECTION

Record = dict[str, Any]

_LISTS_OF_SONGS = (*WRAPPERS, "songs", "tracks", "albums", "artists", "lyrics")
_OF_TITLES = re.compile(r"(?i)(?<!sub)titles$|(?:track|set|play|song)[ _]?list(?:ing)?$")
_MOST_TITLE_WORDS = 5
_SPELLING = re.compile(r"[\W_]|name$")


def records_in(value: Any, request: Request, under: str = "") -> list[Record]:
    """The records in a value that stood under the given key; none if it lacks the required fields."""
    if isinstance(value, list):
        if lines := _lines_under_a_title(value, request, under):
            return [{"title": under, "lyrics": "\n".join(lines)}]
        return _among([("", item) for item in value], request, under)
    if not isinstance(value, dict):
        return []
    if records := _lyrics_by_title(value, request, under):
        return records
    if {list, dict}.isdisjoint(map(type, value.values())):
        return [value] if request.fits(value) else []
    if rows := _frame_rows(value, request):
        return rows
    if _is_record(value, request):
        return [value]
    for key in ("lines", "segments", "verses"):  # One lyric in timed pieces.
        if "lyrics" in request.required and isinstance(value.get(key), list) and value[key]:
            return [{request.header_for("lyrics") if own == key else own: value[own] for own in value}]
    # In what LyricsGenius saves, the other objects are annotations and credits.
    children = [pair for pair in value.items() if "api_path" not in value or pair[0] in ("songs", "tracks")]
    inherited = _names_given_by(value, under.lower())
    return [_with_names(record, inherited, request) for record in _among(children, request, under)]


def are_titles(items: list[Any]) -> bool:
    """Whether these are texts of one short line, mostly in title case, and unlike a lyric's lines do not repeat."""
    if not items or not all(isinstance(item, str) and "\n" not in item.strip() for item in items):
        return False
    split = [item.split() for item in items]
    titles = sum(
        len(words) <= _MOST_TITLE_WORDS
        and all(not word.islower() for word in words if len(word) > 3)
        and item not in (item.lower(), item.upper())
        for item, words in zip(items, split, strict=True)
    )
    return 3 * titles > 2 * len(items) and len(set(items)) > 0.9 * len(items)


def _lines_under_a_title(items: list[Any], request: Request, under: str) -> list[str]:
    """The lines of {"A title": [line, line, ...]}, where a line is a text, or an object that has no names."""
    if "lyrics" not in request.required or len(items) < 3 or under.lower() in ("", "lines", *_LISTS_OF_SONGS):
        return []
    if _OF_TITLES.search(under) or are_titles(items):
        return []
    # A field, such as "comments", is named by a program. A list of bare texts is lines only under a person's words.
    if isinstance(items[0], str) and under.islower() and " " not in under:
        return []
    lines = []
    for item in items:
        if isinstance(item, dict):
            if request.ranks(item).keys() & {"title", "artist"}:
                return []
            keys = [key for key in item if "lyrics" in request.ranks([key]) or key in ("line", "words")]
            item = next((item[key] for key in keys if isinstance(item[key], str)), None)
        if isinstance(item, str):
            lines.append(item)
    if 2 * sum("\n" not in line.strip() for line in lines) <= len(items):
        return []
    lengths = sorted(filter(None, (len(line.split()) for line in lines)))
    return lines if lengths and 3 <= lengths[len(lengths) // 2] <= 20 else []


def _is_record(value: Any, request: Request) -> bool:
    if not isinstance(value, dict) or (misfit := request.misfit(_keys(value, request))) is None:
        return False
    # Beside a list of songs, "text" is a biography or a review. But a song may list its albums.
    lists = ("songs", "tracks") if "title" in value else ("songs", "tracks", "albums")
    return not misfit or not any(records_in(value[key], request, key) for key in value if key.lower() in lists)


def _keys(value: Record, request: Request) -> list[str]:
    """An object's keys as they would be headers. In {"lyrics": [song, song]}, "lyrics" is not one."""
    keys = [
        key
        for key, field in value.items()
        if not _holds_records(field, request) or (_are_sections(field) and "title" in request.ranks(value))
    ]
    for key, field in value.items():
        if isinstance(field, dict) and request.opens(key):
            keys += [f"{key}.{inner}" for inner in field if not _holds_records(field[inner], request)]
    return keys


def _holds_records(field: Any, request: Request) -> bool:
    """Whether this is a record or a list of them: they have names, unlike a lyric's timed lines."""
    first = field[0] if isinstance(field, list) and field else field
    if not isinstance(first, dict) or not request.fits(first):
        return False
    return bool(request.ranks(first).keys() - {*request.required, "id"})


def _are_sections(field: Any) -> bool:
    names = [str(item.get("name") or item.get("title")) for item in field if isinstance(item, dict)]
    return bool(names) and all(SECTION.match(name) and not name.isdigit() for name in names)


def _among(children: list[tuple[str, Any]], request: Request, under: str) -> list[Record]:
    """The records among a list's items or an object's values. A record's siblings count, lyrics or not."""
    are_records = [_is_record(child, request) for _, child in children]
    siblings = [child for (_, child), is_record in zip(children, are_records, strict=True) if is_record]
    fields = {key for sibling in siblings for key in sibling}
    groups = []
    for (key, child), is_record in zip(children, are_records, strict=True):
        found = [child] if is_record else records_in(child, request, key or under)
        if not found and isinstance(child, dict) and child and (child.keys() <= fields or (siblings and not key)):
            found = [child]
        if key and key.lower() not in _LISTS_OF_SONGS:
            # It may be an id, a title or an artist.
            found = [record if record.get("title") is key else {"key": key} | record for record in found]
        groups.append(found)
    # Beside songs that have "lyrics", an annotation that has "content" is no song.
    misfits = [
        request.misfit(_keys(found[0], request)) if key and found else None
        for (key, _), found in zip(children, groups, strict=True)
    ]
    least = min((misfit for misfit in misfits if misfit is not None), default=None)
    return [
        record for found, misfit in zip(groups, misfits, strict=True) if misfit in (None, least) for record in found
    ]


def _frame_rows(value: Record, request: Request) -> list[Record]:
    """The rows of a data frame that was saved split, or by columns."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        headers = [str(header) for header in value["columns"]]
        if all(isinstance(row, list) and len(row) == len(headers) for row in value["data"]):
            rows = [dict(zip(headers, row, strict=True)) for row in value["data"]]
            index = value.get("index")
            if isinstance(index, list) and len(index) == len(rows) and index != list(range(len(rows))):
                return [{"key": key} | row for key, row in zip(index, rows, strict=True)]
            return rows
    if not request.fits(key for key, field in value.items() if not _holds_records(field, request)):
        return []
    columns = list(value.values())
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        if len(columns) == 1 and not all(map(str.isdigit, columns[0])):
            return []
        return [{header: column[index] for header, column in value.items()} for index in columns[0]]
    if len(columns) > 1 and all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return []


def _lyrics_by_title(value: Record, request: Request, under: str) -> list[Record]:
    """{"A title": "its lyrics", ...}, told from other objects by the line breaks in most of its values."""
    if "lyrics" not in request.required or "lyrics" in request.columns or under == "description":
        return []
    if request.misfit(value) == 0 or not all(text is None or isinstance(text, str) for text in value.values()):
        return []
    # A song may be called "Body" or "Name", but such keys are fields if they are few or hold one line.
    if any(request.ranks([key]) and (len(value) < 3 or "\n" not in (value[key] or "\n")) for key in value):
        return []
    if 2 * sum("\n" in text.strip() for text in value.values() if text) <= sum(map(bool, value.values())):
        return []
    return [{"title": title, "lyrics": text} for title, text in value.items()]


def _names_given_by(parent: Record, under: str) -> Record:
    """What an artist's or an album's object says of the songs inside it."""
    # A song may be called "Year". The longest keys come first, so that "artist" has the last word over "artist_name".
    fields = [key for key, field in parent.items() if field and (key.islower() or not isinstance(field, dict | list))]
    stated = {_SPELLING.sub("", key.lower()): parent[key] for key in sorted(fields, key=len, reverse=True)}
    names = {role: stated[role] for role in ("artist", "album", "year", "genre") if role in stated}
    name = parent.get("name") or parent.get("title")
    # LyricsGenius marks what it saves by its path in the Genius API.
    path = str(parent.get("api_path"))
    if under in ("album", "albums") or path.startswith("/albums/"):
        names.setdefault("album", name)
        names.setdefault("year", parent.get("release_date") or parent.get("release_date_components"))
    elif under in ("artist", "artists") or path.startswith("/artists/") or "albums" in parent:
        names.setdefault("artist", name)
    return {key: name for key, name in names.items() if name}


def _with_names(record: Record, inherited: Record, request: Request) -> Record:
    """A song's own "Artist" takes the inherited key's spelling, or the two would be rival columns."""
    record = {key.lower() if key.lower() in inherited else key: field for key, field in record.items()}
    filled = {key: field for key, field in record.items() if field is not None}
    own = {*filled, *request.ranks(_keys(filled, request))}
    return record | {role: name for role, name in inherited.items() if role not in own}
