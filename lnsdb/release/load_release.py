"""Load a release: the same scores, with no text."""

import os
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import refresh_names, refresh_user_columns
from lnsdb.errors import LnsdbError
from lnsdb.ingest import Loaded, record_load, source_of
from lnsdb.messages import Message, Verb
from lnsdb.novelty import LONGEST, PERCENTILES, SHORTEST, activate_calibration, install_reference, replace_frequencies
from lnsdb.progress import Progress, silent
from lnsdb.release.bags import add_bags
from lnsdb.release.companions import add_companions
from lnsdb.release.format import CHECKSUMS
from lnsdb.release.reader import Release
from lnsdb.store import Store, next_id, run, value

_MEMORY = "1500MB"
_CALIBRATION_RECORD = ("lnsdb_version", "corpus_sha256", "lyrics", "draws", "seed")
_LARGEST_ID = 2**31 - 1


def load_release(store: Store, folder: str | os.PathLike[str], *, progress: Progress = silent) -> Loaded:
    """Check a release's checksums and add its songs, all or none of them.

    A database without songs takes its ids, frequencies, calibration and version of the rules. One with
    songs must have the same frequencies and rules already, and keeps its own calibration.
    """
    progress("Checking", 0, None)
    release = Release(Path(folder).expanduser())
    source = source_of(release.folder / CHECKSUMS)
    with store.writing(create=install_reference, memory=_MEMORY) as connection:
        earlier = "select records from loads join sources using (load_id) where kind = 'release' and sha256 = ?"
        if songs := value(connection, earlier, source["sha256"]):
            return Loaded(None, 0, songs, 0, {}, release.notes)
        shift = next_id(connection, "songs", "song_id") - 1
        with release.checking():
            _adopt_frequencies_and_rules(connection, release, has_songs=shift > 0)
            notes = release.notes + _adopt_calibration(connection, release, has_songs=shift > 0)
        if withheld := release.method["frequencies"].get("withheld_words"):
            notes.append(f"Words withheld from the release's frequency table, so unknown in new lyrics: {withheld}.")
        lyric_numbers = add_bags(connection, release, progress)
        with release.checking("song_scores"):
            release.copy("song_scores", connection, into="released_song_scores")
        songs = value(connection, "select count(*) from released_song_scores")
        load_id = record_load(connection, "release", records=songs, sources=[source])
        _add_songs(connection, release, lyric_numbers, load_id, shift)
        notes += add_companions(connection, release, load_id, shift)
        if shift:
            notes.append(f"The release's song ids are {shift:,} higher here, and its lyric ids are new.")
        if differing := run(connection, "release/load/other_scores", shift=shift)[0][0]:
            notes.append(f"Songs whose LNS here is not the release's: {differing:,}.")
        statuses = dict(run(connection, "ingest/status_counts", first_song_id=shift + 1))
    return Loaded(load_id, songs, 0, 0, statuses, notes)


def _adopt_frequencies_and_rules(connection: DuckDBPyConnection, release: Release, *, has_songs: bool) -> None:
    frequencies, rules_version = release.method["frequencies"], release.method["rules_version"]
    advice = Message("Load it into a new database, with ", Verb("connect"), ".")
    if has_songs and rules_version != (own := value(connection, "select rules_version from cleaning_rules")):
        versions = f"version {rules_version} of the rules, and this database's songs by version {own}"
        raise LnsdbError(f"{release.folder}: cleaned by {versions}. ", advice)
    connection.execute("update cleaning_rules set rules_version = ?", [rules_version])
    in_use = "select frequencies_sha256 from frequency_table"
    if frequencies["sha256"] == value(connection, in_use):
        return
    if has_songs or value(connection, "select exists (from loads where kind = 'frequencies')"):
        raise LnsdbError(f"{release.folder}: scored with other word frequencies than this database's. ", advice)
    with release.checking("frequencies"):
        table = release.read("frequencies")
        replace_frequencies(connection, table, name=frequencies["name"], documents=frequencies["documents"])
        if not frequencies.get("withheld_words") and frequencies["sha256"] != value(connection, in_use):
            raise ValueError("these are not the counts that the scores were made with")


def _adopt_calibration(connection: DuckDBPyConnection, release: Release, *, has_songs: bool) -> list[str]:
    calibration_id = _store_calibration(connection, release) if "calibration" in release.rows else None
    active = value(connection, "select calibration_id from calibrations where active")
    if calibration_id is not None and calibration_id == active:
        return []
    if not has_songs:
        activate_calibration(connection, calibration_id)
    elif calibration_id is not None:
        return [
            Message("The database keeps its calibration. For the release's: ", Verb("use_calibration", calibration_id))
        ]
    return []


def _store_calibration(connection: DuckDBPyConnection, release: Release) -> int:
    """The id of the release's calibration, which the database may have already."""
    with release.checking("calibration"):
        curves = release.read("calibration").sort_by("unique_words")
        millionths = np.stack(list(curves["millionths"].to_numpy()))
        if (
            curves["unique_words"].to_pylist() != list(range(SHORTEST, LONGEST + 1))
            or millionths.shape[1] != len(PERCENTILES)
            or (np.diff(millionths) < 0).any()
        ):
            raise ValueError(f"each length from {SHORTEST} to {LONGEST} needs {len(PERCENTILES):,} rising percentiles")
    if same := run(connection, "release/load/same_calibration", released=curves):
        return same[0][0]
    calibration_id = next_id(connection, "calibrations", "calibration_id")
    record = {name: release.method["calibration"][name] for name in _CALIBRATION_RECORD}
    run(connection, "release/load/add_calibration", calibration_id=calibration_id, **record)
    run(connection, "release/load/add_curves", released=curves, calibration_id=calibration_id)
    return calibration_id


def _add_songs(
    connection: DuckDBPyConnection, release: Release, lyric_numbers: pa.Table, load_id: int, shift: int
) -> None:
    connection.execute("create temp table released_extras (song_id bigint, extra map(varchar, varchar))")
    if "song_columns" in release.rows:
        with release.checking("song_columns"):
            release.copy("song_columns", connection, into="released_song_columns")
            run(connection, "release/load/extras")
    with release.checking("song_scores"):
        if faulty := run(connection, "release/load/faulty_songs", lyric_numbers=lyric_numbers, largest_id=_LARGEST_ID):
            raise ValueError(f"song {faulty[0][0]} has no usable id of its own, or no bag")
        run(connection, "release/load/add_songs", lyric_numbers=lyric_numbers, load_id=load_id, shift=shift)
    refresh_names(connection)
    refresh_user_columns(connection)
