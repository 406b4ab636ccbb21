"""Two artists, genres, decades or charts side by side."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.catalogue import find_artist, find_chart, find_genres, no_such_chart, shown_name
from lnsdb.compare import Comparison, Finding, analysing, run_comparison, run_trend
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message
from lnsdb.query import songs_where
from lnsdb.report import plot_of
from lnsdb.web import asked, strong_words
from lnsdb.web.reader import Reader, remembered
from lnsdb.web.view import Figure, View

_WORDS = 15
_SIDES = ("first", "second")


@dataclass(frozen=True)
class _Group:
    """Its `condition` is made here from a name that the database has. `place` follows "songs" in a sentence."""

    name: str
    condition: str
    place: str


def compare(reader: Reader) -> View:
    if not asked.text("first"):
        if asked.text("second") or asked.file_format():
            raise LnsdbError("Name the first group: an artist, a genre, a decade or a chart.")
        return View("Compare")
    with reader.reading() as connection:
        groups = [
            _group(connection, typed, asked.text(f"{side}_kind")) for side in _SIDES if (typed := asked.text(side))
        ]
    return _compared(reader, tuple(groups), asked.text("measure") or defaults.MEASURE, strong_words.are_shown())


@remembered
def _compared(reader: Reader, groups: tuple[_Group, ...], measure: str, strong_words_shown: bool) -> View:
    """The last argument keeps apart the two forms of its figures."""
    try:
        return _view(reader, groups, measure)
    except LnsdbError as error:
        raise LnsdbError(_named(error.message, groups)) from error


def _view(reader: Reader, groups: tuple[_Group, ...], measure: str) -> View:
    conditions: list[str | None] = [*(group.condition for group in groups), None]
    names = [*(group.name for group in groups), "the rest"][:2]
    tables, figures, trends = {}, {}, []
    with analysing(reader, measure) as analysis:
        result = _relabelled(run_comparison(analysis, groups[0].condition, conditions[1]), names)
        tables["comparison"] = pa.Table.from_pylist([result.row])
        figures["scores"] = Figure(plot_of(Finding(tables["comparison"], basis=result)))
        for side, group in zip(_SIDES, groups, strict=False):
            try:
                trend = run_trend(analysis, where=group.condition)
            except LnsdbError:
                trends.append({"group": group.name, "reading": "Too few of these songs have a year to tell a trend."})
                continue
            tables[f"{side}_trend"] = trend.table(by_year=True)
            plot = plot_of(Finding(trend.table(), basis=trend))
            figures[f"{side}-trend"] = Figure(replace(plot, title=f"{group.name} over the years"))
            trends.append({"group": group.name, "reading": _named(trend.reading, groups)})
    ways = [
        (groups[0].condition, conditions[1]),
        *([(groups[1].condition, groups[0].condition)] if len(groups) > 1 else []),
    ]
    for side, (own, other), labels in zip(_SIDES, ways, (names, names[::-1]), strict=False):
        marked = reader.words(own, other, limit=_WORDS)
        tables[f"{side}_words"] = marked.table
        if len(marked):
            table = strong_words.veiled_table(marked.table)
            reading = strong_words.veiled(_named(marked.reading or "", groups))
            marked = replace(marked, table=table, labels=labels, reading=reading)
            figures[f"{side}-words"] = Figure(plot_of(marked, swap_colours=side == "second"))
    notes = [_named(note, groups) for note in result.notes]
    reading = _named(result.reading, groups)
    figures["scores"] = Figure(replace(figures["scores"].plot, reading=reading))
    return View(" against ".join(names), tables, reading, notes, {"groups": names, "trends": trends}, figures)


def _relabelled(result: Comparison, names: list[str]) -> Comparison:
    first, second = replace(result.groups.first, label=names[0]), replace(result.groups.second, label=names[1])
    row = result.row | {"name": " against ".join(names)}
    return replace(result, groups=replace(result.groups, first=first, second=second), row=row)


def _named(text: str, groups: tuple[_Group, ...]) -> str:
    """With the groups' names where the verbs quote their conditions."""

    def renamed(part: str) -> str:
        for group in groups:
            condition = " ".join(group.condition.split())
            part = part.replace(f"where {condition}", group.place).replace(condition, group.name)
        return part

    parts = text.parts if isinstance(text, Message) else (text,)
    return Message(*(renamed(part) if isinstance(part, str) else part for part in parts))


def _chart(connection: DuckDBPyConnection, typed: str) -> _Group:
    if not (chart := find_chart(connection, typed)):
        raise no_such_chart(connection, typed)
    return _Group(chart.name, chart.name, f"in {chart.name}")


def _decade(connection: DuckDBPyConnection, typed: str) -> _Group:
    if not (found := re.fullmatch(r"(?i)(?:the )?([0-9]{3})0['’]?s?", typed)):
        raise LnsdbError("Write a decade like this: 1990s.")
    return _Group(f"{found[1]}0s", f"year between {found[1]}0 and {found[1]}9", f"of the {found[1]}0s")


def _genre(connection: DuckDBPyConnection, typed: str) -> _Group:
    find_genres(connection, [typed])
    name = shown_name(connection, "genre", typed)
    return _Group(name, f"genre = {asked.sql_text(name)}", f"in {name}")


def _artist(connection: DuckDBPyConnection, typed: str) -> _Group:
    name = find_artist(connection, typed).name
    return _Group(name, f"artist = {asked.sql_text(name)}", f"by {name}")


_KINDS: dict[str, Callable[[DuckDBPyConnection, str], _Group]] = {
    "chart": _chart,
    "decade": _decade,
    "genre": _genre,
    "artist": _artist,
}


def _group(connection: DuckDBPyConnection, typed: str, kind: str | None) -> _Group:
    """Without a kind, a chart or a decade; or else the genre or the artist, whichever has more songs."""
    if kind in _KINDS:
        return _KINDS[kind](connection, typed)
    found = {}
    for each, find in _KINDS.items():
        with suppress(LnsdbError):
            found[each] = find(connection, typed)
    if not found:
        raise LnsdbError(
            f'No artist, genre, decade or chart is called "{typed[:80]}". Choose its kind for suggestions.'
        )
    if list(found) == ["genre", "artist"]:
        return max(found.values(), key=lambda group: len(songs_where(connection, group.condition)))
    return next(iter(found.values()))
