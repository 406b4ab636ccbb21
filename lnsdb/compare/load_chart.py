"""Load a list of songs or artists, and tell what became of each entry."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import Chart, find_chart, no_such_chart, store_matches, why_no_scores
from lnsdb.errors import LnsdbError
from lnsdb.files import ARTIST_HEADERS, TITLE_HEADERS, Sources, name_of, numbers, read_table, year_of
from lnsdb.ingest import record_load, source_of
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.novelty import install_reference
from lnsdb.store import Rows, Store, append, delete_everywhere, fetch

_ROLES = {
    "artist": (*ARTIST_HEADERS, "act", "name"),
    "title": (*TITLE_HEADERS, "single"),
    "rank": ("rank", "ranking|chart rank", "position|chart position", "pos|place|this week", "no|nr|#|№"),
    "year": ("chart year", "chart date", "year", "jahr|année|año|anno", "chart week", "date", "week id", "week"),
}
_TIE_MARK = r"(?i)^(?:=|t(?:ied?)?-?) ?(\d+|$)|(\d) ?(?:=|\(?t(?:ied?)?\)?)$"
_UNRANKED = r"(?i)^(?:[-–—]+|n/?a|nan|null|none|nr)$"
# Each search for candidates reads every artist's name.
_MOST_SEARCHES = 10_000


@dataclass(frozen=True)
class LoadedChart:
    """`statuses` counts the entries by status; `left_out` has those that a comparison cannot use."""

    load_id: int
    level: str
    statuses: dict[str, int]
    left_out: Rows


def load_chart(
    store: Store,
    name: str,
    source: Sources,
    *,
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
) -> LoadedChart:
    """Keep a list of songs (artist and title) or of artists, with or without ranks and years, under a name.

    It replaces any chart of that name. `chart_songs` has the songs that it names, now and after any later load.
    """
    if not (name := name.strip()):
        raise LnsdbError("A chart needs a name, as in ", Verb("load_chart", "hits", "hits.csv"), ".")
    entries = _read(source, columns, table, encoding)
    level = "song" if entries["title"].null_count < len(entries) else "artist"
    with store.writing(create=install_reference) as connection:
        replaced = find_chart(connection, name)
        load_id = record_load(
            connection, "chart", records=len(entries), sources=[source_of(source)], options={"name": name}
        )
        if replaced:
            delete_everywhere(connection, pa.table({"load_id": [replaced.load_id]}))
        connection.execute("insert into charts values (?, ?, ?)", [load_id, name, level])
        append(connection, "chart_entries", entries.append_column("load_id", pa.repeat(load_id, len(entries))))
        store_matches(connection, added := Chart(load_id, name, level))
        rows = _outcomes(connection, added)
    left_out = rows.table.filter(pc.field("status") != "scored").drop_columns("lns")
    notes = [*rows.notes, *([f"It replaces the chart {replaced.name}."] if replaced else [])]
    if level == "artist" and pc.count_distinct(entries["artist"]).as_py() < len(entries):
        titles = Parameter("columns", {"title": "HEADER"})
        notes.append(Message("Some artists are listed twice. If this is a list of songs, add ", titles, "."))
    return LoadedChart(load_id, level, dict(Counter(rows.table["status"].to_pylist())), Rows(left_out, notes))


def chart(store: Store, name: str) -> Rows:
    """Each entry of a chart, with its LNS or why it has none, and the nearest candidates if unmatched."""
    with store.reading() as connection:
        if (found := find_chart(connection, name)) is None:
            raise no_such_chart(connection, name)
        return _outcomes(connection, found)


def _read(source: Sources, columns: Mapping[str, str] | None, table: str | None, encoding: str | None) -> pa.Table:
    rows = read_table(source, _ROLES, required=("artist",), columns=columns, table=table, encoding=encoding)
    rows = rows.filter(pc.field("artist").is_valid() | pc.field("title").is_valid())
    if not len(rows):
        raise LnsdbError(f"{name_of(source)}: no entries. A chart lists artists, or artists and titles.")
    years = pa.array([year_of(cell or "") for cell in rows["year"].to_pylist()], pa.int32())
    return rows.drop_columns(["rank", "year"]).append_column("rank", _ranks(rows, source)).append_column("year", years)


def _ranks(rows: pa.Table, source: Sources) -> pa.Array:
    """A tie may be marked, as in =5 or T5; the bare mark stands for the rank above it."""
    cells = pc.replace_substring_regex(rows["rank"], _TIE_MARK, r"\1\2")
    as_above = pc.equal(cells, "").fill_null(False)
    is_blank = pc.or_(as_above, pc.match_substring_regex(cells, _UNRANKED))
    typed = pa.table({"position": rows["position"], "rank": pc.if_else(is_blank, None, cells)})
    ranks = numbers(typed, "rank", source, whole=True)
    return pc.if_else(as_above, pc.fill_null_forward(ranks), ranks)


def _outcomes(connection: DuckDBPyConnection, chart: Chart) -> Rows:
    rows = fetch(connection, f"compare/charts/{chart.level}_entries", load_id=chart.load_id)
    unmatched = rows.filter(pc.field("status") == "unmatched")
    nearest = _nearest(connection, unmatched.slice(0, _MOST_SEARCHES), chart.level) if len(unmatched) else {}
    notes = [_summary(chart, rows)]
    if reason := why_no_scores(connection):
        notes.append(reason)
    if len(unmatched) > _MOST_SEARCHES:
        notes.append(f"Candidates were sought for the first {_MOST_SEARCHES:,} unmatched entries.")
    candidates = [nearest.get(position) or None for position in rows["position"].to_pylist()]
    rows = rows.append_column("nearest", pa.array(candidates, pa.string()))
    # Last, so that the other columns keep their places.
    return Rows(rows.drop_columns("year").append_column("year", rows["year"]), notes)


def _nearest(connection: DuckDBPyConnection, entries: pa.Table, level: str) -> dict[int, str]:
    from lnsdb.compare.chart_candidates import nearest_artists, nearest_songs

    credits = entries["artist"].fill_null("").to_pylist()
    if level == "song":
        found = nearest_songs(connection, list(zip(credits, entries["title"].fill_null("").to_pylist(), strict=True)))
    else:
        found = nearest_artists(connection, credits)
    return dict(zip(entries["position"].to_pylist(), map("; ".join, found), strict=True))


def _summary(chart: Chart, rows: pa.Table) -> str:
    statuses = Counter(rows["status"].to_pylist())
    first, last = pc.min_max(rows["year"]).as_py().values()
    years = "" if first is None else f" ({first})" if first == last else f" ({first} to {last})"
    entries, unmatched, scored = statuses.total(), statuses.pop("unmatched", 0), statuses.pop("scored", 0)
    reasons = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
    unscored = f", {statuses.total():,} unscored ({reasons})" if statuses else ""
    return (
        f"Chart {chart.name}{years}: matched {entries - unmatched:,} of {entries:,} {chart.level}s; "
        f"{scored:,} scored{unscored}, {unmatched:,} unmatched."
    )
