"""What a URL asks for, and the URLs of views near it."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import request

from lnsdb.errors import LnsdbError

_LANGUAGES = {"clean": "clean", "any": "allow_explicit"}
_MOST_ROWS = 1000
_LARGEST_NUMBER = 10**9


@dataclass(frozen=True)
class Paging:
    """A `size` of None is every row."""

    number: int
    size: int | None

    @property
    def offset(self) -> int:
        return (self.number - 1) * (self.size or 0)


def text(name: str) -> str | None:
    """A field that was left blank was not given."""
    return request.args.get(name, "").strip() or None


def number(name: str, low: float, high: float) -> float | None:
    if (typed := text(name)) is None:
        return None
    try:
        if low <= float(typed) <= high:
            return float(typed)
    except ValueError:
        pass
    raise LnsdbError(f'"{typed[:40]}" will not do for {name}. Give a number from {low:,} to {high:,}.')


def whole_number(name: str, low: int = 1, high: int = _LARGEST_NUMBER) -> int | None:
    given = number(name, low, high)
    return None if given is None else int(given)


def paging(size: int, *, may_be_all: bool = False) -> Paging:
    if may_be_all and text("limit") == "all" and file_format():
        return Paging(1, None)
    return Paging(whole_number("page") or 1, whole_number("limit", 1, _MOST_ROWS) or size)


def file_format() -> str | None:
    """The ending of the URL's path. A page has none."""
    return (request.view_args or {}).get("ending")


def song_filters() -> dict[str, Any]:
    """The filters that were given, as the verbs take them."""
    filters: dict[str, Any] = {name: text(name) for name in ("artist", "genre", "subject", "year", "level")}
    filters |= {name: number(name, 0, 100) for name in ("min_lns", "max_lns")}
    if album := text("album"):
        filters["where"] = f"album = {sql_text(album)}"
    if language := text("language"):
        if language not in _LANGUAGES:
            raise LnsdbError('The language is "clean" or "any".')
        filters[_LANGUAGES[language]] = True
    return {name: given for name, given in filters.items() if given is not None}


def sql_text(name: str) -> str:
    """A name as an SQL string. No other text of a visitor's enters a condition."""
    return "'" + name.replace("\0", "").replace("'", "''") + "'"


def link(path: str, /, **fields: Any) -> str:
    given = {name: each for name, each in fields.items() if each not in (None, "", [""])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def here(ending: str = "", /, **changes: object) -> str:
    """This view's URL with some fields changed, or with an ending such as "csv"."""
    path = f"{'/index' if request.path == '/' else request.path}.{ending}" if ending else request.path
    return link(path, **(request.args.to_dict(flat=False) | changes))
