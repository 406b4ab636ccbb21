"""Store what a release has besides songs and bags: subjects, measures and charts."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import Chart, find_chart, store_matches
from lnsdb.ingest import record_load, source_of
from lnsdb.measures import measure_artists
from lnsdb.release.format import CHECKSUMS
from lnsdb.release.reader import Release
from lnsdb.store import run

_FOR_ANY_DATABASE = ("subject_labels", "interpretations", "explicit_songs")
# These rest on settings and a model, of which a database has one set.
_FOR_A_NEW_DATABASE = ("song_measures", "artist_measures", "song_subjects", "songs_without_subjects")


def add_companions(
    connection: DuckDBPyConnection, release: Release, load_id: int, song_ids: pa.Table, *, has_songs: bool
) -> list[str]:
    """`song_ids` has each released_id's song_id here. Returns notes."""
    for table in release.rows.keys() & _FOR_ANY_DATABASE:
        add_rows(connection, release, table, load_id, song_ids)
    notes = _add_charts(connection, release) if "charts" in release.rows else []
    if not has_songs:
        _add_derived(connection, release, song_ids)
    elif derived := [table for table in _FOR_A_NEW_DATABASE if table in release.rows]:
        notes.append(f"Left out {', '.join(derived)}, which only a database without songs takes.")
    return notes


def add_rows(connection: DuckDBPyConnection, release: Release, table: str, load_id: int, song_ids: pa.Table) -> None:
    done = 0
    with release.checking(table):
        for batch in release.batches(table):
            rows = batch.append_column("position", pa.arange(done + 1, done + len(batch) + 1))
            run(connection, f"release/load/add_{table}", released=rows, load_id=load_id, song_ids=song_ids)
            done += len(batch)


def _add_derived(connection: DuckDBPyConnection, release: Release, song_ids: pa.Table) -> None:
    if "song_measures" in release.rows:
        connection.execute("delete from measure_settings")
        with release.checking():
            run(connection, "release/load/add_measure_settings", **release.method["measures"])
    for table in release.rows.keys() & ("song_measures", "artist_measures"):
        with release.checking(table):
            for batch in release.batches(table):
                if table == "artist_measures" and "low_vocabulary" not in batch.column_names:
                    measure_artists(connection)  # Those of 0.1.0 depended on the order of loading.
                else:
                    run(connection, f"release/load/add_{table}", released=batch, song_ids=song_ids)
    if "song_subjects" in release.rows:
        with release.checking("song_subjects"):
            release.copy("song_subjects", connection, into="released_song_subjects")
            run(connection, "release/load/add_song_subjects", song_ids=song_ids)
    if "songs_without_subjects" in release.rows:
        with release.checking("songs_without_subjects"):
            for batch in release.batches("songs_without_subjects"):
                run(connection, "release/load/add_songs_without_subjects", released=batch, song_ids=song_ids)
    if release.rows.keys() & _FOR_A_NEW_DATABASE:
        run(connection, "store/adopt_results")


def _add_charts(connection: DuckDBPyConnection, release: Release) -> list[str]:
    """Each chart is a load of its own."""
    notes = []
    with release.checking("charts"):
        released = release.read("charts")
        for name, level, entries in run(connection, "release/load/charts", released=released):
            if find_chart(connection, name):
                notes.append(f"Kept this database's chart {name}, and left out the release's.")
                continue
            sources = [source_of(release.folder / CHECKSUMS)]
            load_id = record_load(connection, "chart", records=entries, sources=sources, options={"name": name})
            connection.execute("insert into charts values (?, ?, ?)", [load_id, name, level])
            run(connection, "release/load/add_chart", released=released, load_id=load_id, chart=name)
            store_matches(connection, Chart(load_id, name, level))
    return notes
