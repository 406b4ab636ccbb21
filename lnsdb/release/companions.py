"""Store what a release has besides songs and bags: texts, subjects, measures and charts."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.compare import find_chart
from lnsdb.ingest import record_load, source_of
from lnsdb.release.format import CHECKSUMS
from lnsdb.release.reader import Release
from lnsdb.store import lent, run

# For each table of songs, the statement that stores one batch of it.
_STORED_AS_THEY_COME = {
    "song_texts": "insert into song_texts select song_id + $shift, lyrics",
    "subject_labels": "insert into subject_labels select $load_id, song_id + $shift, subject",
    "interpretations": (
        "insert into interpretations select $load_id, position, song_id + $shift, interpretation, rating"
    ),
}
# These rest on settings and a model, of which a database has one set.
_FOR_A_NEW_DATABASE = ("song_measures", "artist_measures", "song_subjects")


def add_companions(connection: DuckDBPyConnection, release: Release, load_id: int, shift: int) -> list[str]:
    """`shift` is what was added to the release's song ids. Returns notes."""
    for table in _STORED_AS_THEY_COME.keys() & release.rows.keys():
        _add_rows(connection, release, table, load_id, shift)
    notes = []
    derived = [table for table in _FOR_A_NEW_DATABASE if table in release.rows]
    if shift and derived:
        notes.append(f"Left out {', '.join(derived)}, which only a database without songs takes.")
    else:
        if "song_measures" in derived:
            connection.execute("delete from measure_settings")
            with release.blaming():
                run(connection, "release/load/add_measure_settings", **release.method["measures"])
        for table in derived:
            release.stage(connection, table)
            with release.blaming(table):
                run(connection, f"release/load/add_{table}")
    return notes + (_add_charts(connection, release) if "charts" in release.rows else [])


def _add_rows(connection: DuckDBPyConnection, release: Release, table: str, load_id: int, shift: int) -> None:
    done = 0
    with release.blaming(table):
        for batch in release.batches(table):
            positions = pa.array(range(done + 1, (done := done + len(batch)) + 1), pa.int64())
            with lent(connection, "incoming", batch.append_column("position", positions)):
                connection.execute(
                    f"{_STORED_AS_THEY_COME[table]} from incoming "
                    "where song_id + $shift in (select song_id from songs where load_id = $load_id)",
                    {"shift": shift, "load_id": load_id},
                )


def _add_charts(connection: DuckDBPyConnection, release: Release) -> list[str]:
    """Each chart is a load of its own, as with `load chart`."""
    notes = []
    release.stage(connection, "charts")
    with release.blaming("charts"):
        for name, level, entries in run(connection, "release/load/charts"):
            if find_chart(connection, name):
                notes.append(f"Kept this database's chart {name}, and left out the release's.")
                continue
            sources = [source_of(release.folder / CHECKSUMS)]
            load_id = record_load(connection, "chart", records=entries, sources=sources, options={"name": name})
            connection.execute("insert into charts values (?, ?, ?)", [load_id, name, level])
            run(connection, "release/load/add_chart", load_id=load_id, chart=name)
    return notes
