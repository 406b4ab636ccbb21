"""The two groups of a comparison, each given by a chart's name or an SQL condition."""

import re
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.arguments import chosen
from lnsdb.catalogue import Chart, entries_of, find_chart, no_such_chart, require_scores
from lnsdb.compare.analysis import Analysis
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.query import chart_years, songs_where
from lnsdb.store import fetch, run

LEVELS = ("song", "artist")
THE_REST = "the rest"


@dataclass(frozen=True)
class Group:
    """`items` has each song's or artist's `value`, `rank`, `year`, `artist` and `song_ids`, lowest value first."""

    label: str
    chart: Chart | None
    items: pa.Table


@dataclass(frozen=True)
class Groups:
    """`undecided` counts the songs of the rest that are there only because a column of the first group's is blank."""

    level: str
    first: Group
    second: Group
    notes: list[str]
    where: str | None = None
    undecided: int = 0


def two_groups(
    analysis: Analysis, first: str, second: str | None, level: str | None, where: str | None = None
) -> Groups:
    """With no second group, the first is set against the rest. An item in both counts only in the smaller."""
    connection, texts = analysis.connection, (first, second)
    require_scores(connection)
    charts = [None if text is None else find_chart(connection, text) for text in texts]
    level = _level(charts, level)
    sides = list(zip(texts, charts, strict=True))
    labels = [chart.name if chart else " ".join((text or THE_REST).split()) for text, chart in sides]
    songs = [_songs_in(connection, *each) for each in sides]
    if where is not None:
        analysis = _within(analysis, where, [each for each, chart in zip(songs, charts, strict=True) if each and chart])
    units = [
        analysis.units(level, _dated(analysis, each, text, where)) for each, text in zip(songs, texts, strict=True)
    ]
    groups, notes = [], []
    for label, chart, own, other in zip(labels, charts, units, reversed(units), strict=True):
        if own["value"].null_count == len(own):
            reason = _nothing_in(label, chart, level) if where is None else _nothing_within(level, where)
            raise LnsdbError(f"{label}: ", reason)
        groups.append(Group(label, chart, fetch(connection, "compare/items", own_units=own, other_units=other)))
        if chart and (entries := len(entries_of(connection, chart))) > (used := len(groups[-1].items)):
            notes.append(
                f'Of the {entries:,} entries in "{label}", {used:,} count{"s" if used == 1 else ""}; '
                f"the others are unmatched, unscored{', outside the condition' if where else ''} or already counted."
            )
    if not all(len(group.items) for group in groups):
        raise LnsdbError(f"{' and '.join(labels)} leave no {level}s to set against each other. Narrow one of them.")
    if second is not None and (shared := pc.sum(pc.is_in(units[0]["unit"], units[1]["unit"])).as_py()):
        kept = "neither" if len(units[0]) == len(units[1]) else f"{labels[len(units[1]) < len(units[0])]}, the smaller"
        notes.append(f"{level.capitalize()}s in both groups: {shared:,}. They count in {kept}.")
    undecided = 0
    if second is None and not charts[0] and level == "song":
        blank = songs_where(connection, f"({first}\n) is null")
        [(undecided,)] = run(connection, "compare/undecided", items=groups[1].items, blank=blank)
    if undecided:
        notes.append(f"To leave out the songs for which it is blank, give the second group as: not ({labels[0]})")
    return Groups(level, groups[0], groups[1], notes, where and " ".join(where.split()), undecided)


def _within(analysis: Analysis, where: str, charts: list[pa.Table]) -> Analysis:
    """The analysis of only the songs that meet the condition."""
    meeting = songs_where(analysis.connection, where)
    listed = pa.concat_tables([meeting[:0], *(each.select(["song_id"]).cast(meeting.schema) for each in charts)])
    return replace(analysis, song_values=analysis.fetch("compare/within", meeting=meeting, listed=listed))


def _dated(analysis: Analysis, songs: pa.Table | None, *conditions: str | None) -> pa.Table | None:
    """The songs, or else all, with the `year` of the first chart that gives any."""
    for condition in conditions:
        if len(years := chart_years(analysis.connection, condition)):
            return (analysis.song_values.select(["song_id"]) if songs is None else songs).join(years, "song_id")
    return songs


def _songs_in(connection: DuckDBPyConnection, text: str | None, chart: Chart | None) -> pa.Table | None:
    """The songs that a chart or a condition names, as `Analysis.units` takes them."""
    if chart:
        query = "select song_id, position as entry, rank from chart_songs where chart = ?"
        return connection.sql(query, params=[chart.name]).to_arrow_table()
    if text is None:
        return None
    try:
        return songs_where(connection, text)
    except LnsdbError:
        if re.search(r"[=<>'\"(]|\s(?:is|in|between|like|and|or|not)\s", text, re.IGNORECASE):
            raise
        raise no_such_chart(connection, text) from None


def _level(charts: list[Chart | None], asked: str | None) -> str:
    level = chosen("level", asked, LEVELS)[0] if asked else next((chart.level for chart in charts if chart), "song")
    for chart in charts:
        if chart and chart.level != level:
            raise LnsdbError(
                f"The chart {chart.name} lists {chart.level}s. Compare it with {chart.level}s, not {level}s."
            )
    return level


def _nothing_within(level: str, where: str) -> str:
    return Message(f"no scored {level} of this group meets ", Parameter("where", where), ". Widen one of them.")


def _nothing_in(label: str, chart: Chart | None, level: str) -> str:
    if chart:
        return Message("none of its entries has a score. ", Verb("chart", chart.name), " tells why.")
    item = "scored song" if level == "song" else "artist with ten scored lyrics"
    ranking = next((f"{kind}s" for kind in ("genre", "artist", "album", "year") if kind in label.lower()), "songs")
    return Message(f"no {item} is in this group. See what there is with ", Verb("top", ranking), ".")
