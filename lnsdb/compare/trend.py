"""How a measure moves with the years, as it stands and with other things held equal."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import and_
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb import defaults
from lnsdb.arguments import Names
from lnsdb.array_types import Floats
from lnsdb.catalogue import private_genres, public_rows
from lnsdb.compare.analysis import Analysis, analysing
from lnsdb.compare.correlate import correlation, is_one_artists, pairs_with, too_few
from lnsdb.compare.course import Bend, bend, periods
from lnsdb.compare.finding import Finding
from lnsdb.compare.regression import Categories, Codes, Control, Slope, absorbed, slope
from lnsdb.compare.tables import rows_table
from lnsdb.compare.traits import Trait, codes_of, trait, trait_names
from lnsdb.compare.trend_reading import groups_reading, trend_reading
from lnsdb.compare.wording import artists_in, unnamed_note
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.query import CHART_YEARS_NOTE, NO_CHART_YEARS, chart_entries, chart_years
from lnsdb.store import Store, fetch
from lnsdb.wording import and_list, counted

_FEWEST_IN_A_GROUP = 10
# Where songs list several genres, those after the commonest count as one.
_MOST_GENRES = 200
# Of all controls but the widest. The work grows with the cube of this.
_MOST_CATEGORIES = 2000


@dataclass(frozen=True)
class Trend:
    """The trend of all the songs, or of the `group` of that name. It needs no connection.

    `dated` has the lyrics that have a year, in order, and a column for each of `controls`. The slopes are per decade,
    and None where they cannot be worked out.
    """

    analysis: Analysis
    dated: pa.Table
    undated: int
    controls: list[Trait]
    group: str | None = None
    by: str | None = None
    where: str | None = None
    groups: list["Trend"] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    private_genres: frozenset[str] = frozenset()

    @cached_property
    def public_groups(self) -> list["Trend"]:
        """Those that a figure may name."""
        names = public_rows(pa.table({"title": pa.array([each.group for each in self.groups], pa.string())}))["title"]
        public = set(names.to_pylist()) - self.private_genres
        return [each for each in self.groups if each.group in public]

    @cached_property
    def years(self) -> Floats:
        return self.dated["number"].to_numpy()

    @cached_property
    def values(self) -> Floats:
        return self.dated["value"].to_numpy()

    @cached_property
    def is_career(self) -> bool:
        return is_one_artists(self.dated)

    @cached_property
    def clusters(self) -> Codes:
        """Within one artist's career, it is the songs of a year that are alike."""
        return codes_of(self.dated["number" if self.is_career else "artist"])

    @cached_property
    def raw(self) -> Slope | None:
        return slope(self.years / 10, self.values, self.clusters)

    @cached_property
    def controlled(self) -> "Trend":
        """The same for the lyrics that have every control."""
        known = (pc.field(f"control {each.name}").is_valid() for each in self.controls)
        return replace(self, dated=self.dated.filter(reduce(and_, known, pc.scalar(True))))

    @cached_property
    def adjusted(self) -> Slope | None:
        known = self.controlled
        if not self.controls or not len(known.dated):
            return None
        columns = [_control(each, known.dated[f"control {each.name}"]) for each in self.controls]
        widest = absorbed(len(known.dated), columns)
        if (
            sum(each.width for each in columns if isinstance(each, Categories) and each is not widest)
            > _MOST_CATEGORIES
        ):
            raise LnsdbError(
                Parameter("control"), f": only one may have over {_MOST_CATEGORIES:,} values. Leave the others out."
            )
        return slope(known.years / 10, known.values, known.clusters, columns)

    @cached_property
    def bend(self) -> Bend | None:
        return bend(self.years, self.values, self.clusters)

    @cached_property
    def course(self) -> pa.Table:
        """What `by_year` prints, with the measure's column called `value`."""
        return periods(self.years, self.values, codes_of(self.dated["artist"]), is_share=self.analysis.is_share)

    @cached_property
    def row(self) -> dict[str, Any]:
        linear = correlation(self.years, self.values, self.clusters)
        raw, adjusted = ((each.figures if each else (None,) * 4) for each in (self.raw, self.adjusted))
        return {
            "measure": self.analysis.measure,
            "n": len(self.dated),
            "first_year": int(self.years[0]),
            "last_year": int(self.years[-1]),
            **dict(zip(("per_decade", "per_decade_low", "per_decade_high"), raw[:3], strict=True)),
            "r": linear.value if linear else None,
            "r_p": raw[3],
            **dict(zip(("adjusted_per_decade", "adjusted_low", "adjusted_high", "adjusted_p"), adjusted, strict=True)),
            "adjusted_for": and_list([each.name for each in self.controls]) or None,
            "adjusted_n": len(self.controlled.dated) if self.controls else 0,
            "artists": artists_in(self.dated),
            "undated": self.undated,
        }

    @cached_property
    def reading(self) -> str:
        return groups_reading(self) if self.groups else trend_reading(self)

    def directions(self, *, adjusted: bool = False) -> dict[str, int]:
        """1, -1 or 0 for each group with enough to go on. Some of many would move by chance, so p allows for that."""
        slopes = {each.group or "": each.adjusted if adjusted else each.raw for each in self.groups}
        tested = {name: line for name, line in slopes.items() if line and line.is_trustworthy}
        return {name: line.direction * (line.cautious_p < 0.05 / len(tested)) for name, line in tested.items()}

    def table(self, *, by_year: bool = False) -> pa.Table:
        """What `trend` returns."""
        parts = self.groups or [self]
        if by_year:
            table = pa.concat_tables(part.course for part in parts).rename_columns({"value": self.analysis.measure})
        else:
            table = rows_table([part.row for part in parts])
        names = [part.group for part in parts for _ in range(len(part.course) if by_year else 1)]
        return table.add_column(0, self.by, pa.array(names)) if self.groups else table


def trend(
    store: Store,
    *,
    measure: str = defaults.MEASURE,
    where: str | None = None,
    by_year: bool = False,
    by: str | None = None,
    control: Names = None,
) -> Finding:
    """The least-squares change in a measure per decade, raw and adjusted, with intervals clustered by artist.

    `control` names what the adjusted slope holds equal, in place of genre: columns, SQL expressions, "length" or
    "artist". `by` gives a row for each value of a column, and `by_year` one for each year or run of thin years.
    A lyric counts once, in the earliest year that it has, or that a chart named in `where` or `by` gives it.
    Its `reading` says what the trend means.
    """
    with analysing(store, measure) as analysis:
        found = run_trend(analysis, where=where, by=by, control=control)
    return Finding(found.table(by_year=by_year), found.notes, found.reading, found)


def run_trend(analysis: Analysis, *, where: str | None = None, by: str | None = None, control: Names = None) -> Trend:
    """What `trend` works out. With `by`, its `groups` are the trends of the groups, largest first."""
    years, entries = chart_years(analysis.connection, where), chart_entries(analysis.connection, where)
    parting = None if by is None else trait(analysis.connection, by.strip(), years)
    if parting and parting.built_in == "chart" and not len(years):
        years = chart_years(analysis.connection, parting.name)
        entries = entries if len(entries) else chart_entries(analysis.connection, parting.name)
    pairs, asked = pairs_with(analysis, "year", where, years=years, entries=entries), trait_names(control)
    controls = [trait(analysis.connection, name, years) for name in asked or ["genre"]]
    whole = _trend(analysis, _with_cells(analysis, pairs, controls), controls)
    if whole.raw is None:
        raise too_few("year", analysis, len(whole.dated))
    if not len(whole.controlled.dated):
        if asked:
            raise LnsdbError(Parameter("control"), f": no scored song has a year and {and_list(asked)}. Name others.")
        controls = []
    dating = [CHART_YEARS_NOTE] if len(years) else []
    whole = replace(whole, controls=controls, where=where, notes=[*dating, *unnamed_note(whole.dated)])
    return _split(whole, years, entries, parting) if parting else whole


def split_by_genre(whole: Trend) -> Trend:
    """As `run_trend` with by="genre", given the trend of all the songs."""
    connection = whole.analysis.connection
    return _split(whole, NO_CHART_YEARS, chart_entries(connection, None), trait(connection, "genre"))


def _split(whole: Trend, years: pa.Table, entries: pa.Table, by: Trait) -> Trend:
    """A song is in each genre that it lists, so a group's trend is the one that `where` would give."""
    analysis = whole.analysis
    if by.built_in == "genre":
        parts = fetch(analysis.connection, "compare/genre_parts")
    else:
        parts = fetch(analysis.connection, "compare/parts", cells=by.cells, is_number=by.is_number)
    pairs = pairs_with(analysis, "year", whole.where, parts, years=years, entries=entries)
    pairs = _with_cells(analysis, pairs, whole.controls)
    _, starts, sizes = np.unique(codes_of(pairs["part"]), return_index=True, return_counts=True)
    slices = (pairs.slice(start, size) for start, size in zip(starts, sizes, strict=True))
    dated = [each for each in slices if each["number"].null_count < len(each)]
    groups = [
        _trend(analysis, each, whole.controls, each["part"][0].as_py())
        for each in dated
        if len(each) - each["number"].null_count >= _FEWEST_IN_A_GROUP
    ]
    if not groups:
        raise LnsdbError(
            Parameter("by", by.name), f": no group has {_FEWEST_IN_A_GROUP} lyrics with a year. Name a coarser column."
        )
    notes = list(whole.notes)
    if thin := len(dated) - len(groups):
        notes.append(
            f"Left out: {counted(thin, 'group')} with fewer than {_FEWEST_IN_A_GROUP} lyrics that have a year."
        )
    groups.sort(key=lambda each: -len(each.dated))
    private = private_genres(analysis.connection) if by.built_in == "genre" else frozenset()
    return replace(whole, by=by.name, groups=groups, notes=notes, private_genres=private)


def _trend(analysis: Analysis, pairs: pa.Table, controls: list[Trait], group: str | None = None) -> Trend:
    undated = pairs["number"].null_count  # They come last.
    return Trend(analysis, pairs.slice(0, len(pairs) - undated), undated, controls, group)


def _with_cells(analysis: Analysis, pairs: pa.Table, controls: list[Trait]) -> pa.Table:
    for each in controls:
        pairs = pairs.append_column(f"control {each.name}", each.of(analysis.connection, pairs))
    return pairs.drop_columns("song_ids")


def _control(control: Trait, cells: pa.ChunkedArray) -> Control:
    if control.is_number:
        return cells.to_numpy()
    if control.built_in != "genre" or not pc.any(pc.match_substring(cells, ";")).as_py():
        return Categories(np.arange(len(cells)), codes_of(cells))
    genres = pc.split_pattern(cells.combine_chunks(), ";")
    codes = codes_of(genres.flatten())
    places = np.argsort(np.argsort(-np.bincount(codes), kind="stable"))
    return Categories(pc.list_parent_indices(genres).to_numpy(), np.minimum(places[codes], _MOST_GENRES))
