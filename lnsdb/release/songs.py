"""Store a release's songs. One that the database has already stays one song."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import hold_names, refresh_catalogue, refresh_names
from lnsdb.files import SourceFile, checksum
from lnsdb.ingest import Collections, Intake, Loaded, text_hashes
from lnsdb.release.companions import add_rows
from lnsdb.release.format import CHECKSUMS
from lnsdb.release.reader import Release
from lnsdb.store import fetch, run, value

_LARGEST_ID = 2**31 - 1
_HASHES = pa.schema({"song_id": pa.int64(), "text_hash": pa.uint64()})


def add_songs(
    connection: DuckDBPyConnection, release: Release, lyric_numbers: pa.Table, notes: list[str]
) -> tuple[Loaded, pa.Table]:
    """Also returns each `released_id` with its song's `song_id` here."""
    intake = Intake(connection, "release")
    connection.execute("create temp table released_extras (song_id bigint, extra map(varchar, varchar))")
    if "song_columns" in release.rows:
        with release.checking("song_columns"):
            release.copy("song_columns", connection, into="released_song_columns")
            run(connection, "release/load/extras")
    hashes = _add_texts(release, intake)
    prose_songs = _HASHES.empty_table()
    if "prose_songs" in release.rows:
        with release.checking("prose_songs"):
            prose_songs = release.read("prose_songs")
    with release.checking("song_scores"):
        release.copy("song_scores", connection, into="released_song_scores")
        if faulty := run(connection, "release/load/faulty_songs", lyric_numbers=lyric_numbers, largest_id=_LARGEST_ID):
            raise ValueError(f"song {faulty[0][0]} has no usable id of its own, or no bag")
        tables = {"lyric_numbers": lyric_numbers, "hashes": hashes, "prose_songs": prose_songs}
        intake.add_rows(fetch(connection, "release/load/songs", shift=intake.last_song_id, **tables))

    listing = (release.folder / CHECKSUMS).absolute()
    source = SourceFile(str(listing), listing.stat().st_size, checksum(listing), root=0)
    plan = intake.plan(Collections([source.path], [source], first_records={}))
    loaded = intake.store(plan, {}, notes)
    song_ids = plan.placed.select(["position", "song_id"]).rename_columns({"position": "released_id"})
    if loaded.load_id:
        _take_names_and_rulings(connection, release, loaded, song_ids)
    notes = list(loaded.notes)
    if intake.last_song_id:
        notes.append("The songs have other ids here than in the release.")
    if differing := run(connection, "release/load/other_scores", song_ids=song_ids)[0][0]:
        notes.append(f"Songs whose LNS here is not the release's: {differing:,}.")
    return replace(loaded, notes=notes), song_ids


def _take_names_and_rulings(
    connection: DuckDBPyConnection, release: Release, loaded: Loaded, song_ids: pa.Table
) -> None:
    assert loaded.load_id
    if "corrections" in release.rows:
        add_rows(connection, release, "corrections", loaded.load_id, song_ids)
        refresh_names(connection)
    # Among other songs, the lyrics may rightly join what the release has apart.
    is_alone = value(connection, "select count(*) from songs") == loaded.added
    hold_names(
        connection, fetch(connection, "release/load/names", song_ids=song_ids), loaded.load_id, may_part=is_alone
    )
    if value(connection, "select exists (from corrections where load_id = ?)", loaded.load_id):
        refresh_catalogue(connection)


def _add_texts(release: Release, intake: Intake) -> pa.Table:
    """Returns the hash of each."""
    if "song_texts" not in release.rows:
        return _HASHES.empty_table()
    hashes = []
    with release.checking("song_texts"):
        for batch in release.batches("song_texts"):
            song_ids = batch["song_id"].cast(pa.int64())
            row_ids = pc.add_checked(song_ids, intake.last_song_id)
            intake.add_texts(batch.append_column("row_id", row_ids))
            hashes.append(pa.record_batch([song_ids, text_hashes(batch["lyrics"])], schema=_HASHES))
        table = pa.Table.from_batches(hashes, _HASHES)
        if len(table.filter(pc.field("song_id") > 0)["song_id"].unique()) < len(table):
            raise ValueError("each text needs the id of a song of its own")
    return table
