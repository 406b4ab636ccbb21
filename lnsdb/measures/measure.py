"""Fill song_measures and artist_measures. docs/method.md gives the definitions."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import pyarrow as pa

from lnsdb.measures.artists import measure_artists
from lnsdb.measures.coverage import percentage
from lnsdb.measures.measurer import Measurer, Settings
from lnsdb.measures.songs import measure_songs
from lnsdb.novelty import require_current_rules
from lnsdb.progress import Progress, compiling_reported_to, silent
from lnsdb.store import Store, append, delete_from, fetch, value


@dataclass(frozen=True)
class Measured:
    """The songs that one run measured and that it found done, the artists who now have a figure, and the settings."""

    songs: int
    already_measured: int
    artists: int
    settings: Mapping[str, float | None] = field(default_factory=dict, compare=False)


def measure(
    store: Store,
    *,
    mtld_threshold: float | None = None,
    mattr_window: int | None = None,
    hdd_draws: int | None = None,
    coverage: float | str | None = None,
    artist_words: int | None = None,
    reset: bool = False,
    progress: Progress = silent,
) -> Measured:
    """Measure the songs that are new or have changed, or all if the settings, cleaning or frequencies have.

    A setting that is not given stays as it last was, or with `reset` goes back to its default.
    `coverage` is a percentage besides 95 and 98, for the column vocabulary_custom.
    """
    asked: dict[str, Any] = {
        "mtld_threshold": mtld_threshold,
        "mattr_window": mattr_window,
        "hdd_draws": hdd_draws,
        "coverage": None if coverage is None else percentage(coverage),
        "artist_words": artist_words,
    }
    given = {name: setting for name, setting in asked.items() if setting is not None}
    settings = Settings(**given)
    with store.writing() as connection, compiling_reported_to(progress):
        if value(connection, "select exists (from song_texts)"):
            require_current_rules(connection)
        stored = connection.sql("from measure_settings").to_arrow_table()
        earlier = Settings(**stored.to_pylist()[0]) if len(stored) else settings
        settings = settings if reset else replace(earlier, **given)
        kept = fetch(
            connection,
            "measures/keep_ordered",
            same_mtld=settings.mtld_threshold == earlier.mtld_threshold,
            same_mattr=settings.mattr_window == earlier.mattr_window,
        )
        connection.execute("delete from measure_settings")
        append(connection, "measure_settings", pa.Table.from_pylist([asdict(settings)], stored.schema))

        if len(pending := fetch(connection, "measures/pending_songs")):
            delete_from(connection, "measures_of_songs", pending.select(["song_id"]))
            measure_songs(connection, Measurer(connection, settings), pending, kept, progress)
        progress("Counting artists' words", 0, None)
        measure_artists(connection)
        return Measured(
            len(pending),
            value(connection, "select count(*) from measures_of_songs") - len(pending),
            value(connection, "select count(*) from measures_of_artists"),
            asdict(settings),
        )
