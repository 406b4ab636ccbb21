"""Load a release: the same scores, with no text."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.files import checksum
from lnsdb.ingest import Loaded
from lnsdb.messages import Message, Verb
from lnsdb.novelty import LONGEST, PERCENTILES, SHORTEST, activate_calibration, install_reference, replace_frequencies
from lnsdb.progress import Progress, silent
from lnsdb.release.bags import add_bags
from lnsdb.release.companions import add_companions
from lnsdb.release.format import CHECKSUMS
from lnsdb.release.reader import Release
from lnsdb.release.songs import add_songs
from lnsdb.store import Store, next_id, run, value

_MEMORY = "1500MB"
_CALIBRATION_RECORD = ("lnsdb_version", "corpus_sha256", "lyrics", "draws", "seed")


def load_release(store: Store, folder: str | os.PathLike[str], *, progress: Progress = silent) -> Loaded:
    """Check a release's checksums and add its songs, all or none of them.

    A new database takes its ids, and one without songs its frequencies, calibration and version of the rules. One with
    songs must have the same frequencies and rules already, and keeps its own calibration.
    """
    progress("Checking", 0, None)
    release = Release(Path(folder).expanduser())
    with store.writing(create=install_reference, memory=_MEMORY) as connection:
        songs = value(connection, "select count(*) from records where sha256 = ?", checksum(release.folder / CHECKSUMS))
        if songs == release.rows["song_scores"]:
            return Loaded(None, 0, songs, 0, {}, release.notes)
        has_songs = value(connection, "select exists (from songs)")
        with release.checking():
            _adopt_frequencies_and_rules(connection, release, has_songs=has_songs)
            notes = release.notes + _adopt_calibration(connection, release, has_songs=has_songs)
        loaded, song_ids = add_songs(connection, release, add_bags(connection, release, progress), notes)
        notes = (
            add_companions(connection, release, loaded.load_id, song_ids, has_songs=has_songs) if loaded.load_id else []
        )
        if withheld := release.method["frequencies"].get("withheld_words"):
            notes.append(f"Words withheld from the release's frequency table, so unknown in new lyrics: {withheld}.")
    return replace(loaded, notes=[*loaded.notes, *notes])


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
