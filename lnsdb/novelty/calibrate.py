"""Run the Monte Carlo on a database's own lyrics, or switch between calibrations."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import __version__, defaults
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter, Verb
from lnsdb.novelty import lookups
from lnsdb.novelty.limits import LONGEST
from lnsdb.novelty.monte_carlo_udf import register_monte_carlo
from lnsdb.novelty.quartiles import MOST_DRAWS
from lnsdb.progress import Progress, compiling_reported_to, silent
from lnsdb.store import Rows, Store, fetch, next_id, run

FEWEST_LYRICS = 500
FEWEST_LONG_LYRICS = 20
# More than the paper had, and few enough to hand to the UDF at once.
MOST_LYRICS = 300_000


def calibrate(
    store: Store, *, draws: int = defaults.DRAWS, seed: int = defaults.SEED, progress: Progress = silent
) -> Rows:
    """Simulate at least `draws` trimeans at each length from this database's lyrics, and score against them.

    The same lyrics, frequencies, draws and seed give the same calibration. Returns its record.
    """
    if not 1 <= draws <= MOST_DRAWS:
        raise LnsdbError(Parameter("draws"), f" must be from 1 to {MOST_DRAWS:,}, not {draws:,}.")
    if not 0 <= seed < 2**63:
        raise LnsdbError(Parameter("seed"), f" must be from 0 to 2^63 - 1, not {seed}.")
    with store.writing() as connection, compiling_reported_to(progress):
        corpus = fetch(connection, "novelty/calibrate/corpus", seed=seed, most_lyrics=MOST_LYRICS)
        _require_enough_lyrics(corpus)
        all_bags = _as_one_row(fetch(connection, "novelty/calibrate/bags", corpus=corpus))
        calibration_id = next_id(connection, "calibrations", "calibration_id")
        settings = {"calibration_id": calibration_id, "draws": draws, "seed": seed}
        register_monte_carlo(connection, progress)
        # Ctrl-C reaches the UDF only if it runs on this thread. It starts threads of its own.
        connection.execute("set threads = 1")
        run(connection, "novelty/calibrate/simulate", all_bags=all_bags, **settings)
        run(connection, "novelty/calibrate/record", corpus=corpus, lnsdb_version=__version__, **settings)
        lookups.activate_calibration(connection, calibration_id)
        return _active(connection)


def use_calibration(store: Store, which: str | int) -> Rows:
    """Score against a stored calibration: "reference", "own" (the newest) or an id. Returns its record."""
    with store.writing() as connection:
        usable = lookups.usable_calibrations(connection)
        chosen = next((number for number, name in usable.items() if str(which).lower() in (name, str(number))), None)
        if chosen is None:
            choices = ", ".join(f"{number} ({name})" for number, name in usable.items()) or "none"
            raise LnsdbError(
                f"No calibration {which!r} was made with this database's frequencies and cleaning rules. "
                f"Those that were: {choices}. ",
                Verb("calibrate"),
                " makes one.",
            )
        lookups.activate_calibration(connection, chosen)
        return _active(connection)


def _require_enough_lyrics(corpus: pa.Table) -> None:
    lyrics, long_lyrics = len(corpus), (corpus["unique_words"].to_numpy() > LONGEST).sum()
    if lyrics < FEWEST_LYRICS or long_lyrics < FEWEST_LONG_LYRICS:
        raise LnsdbError(
            f"Too few lyrics to calibrate on: it takes {FEWEST_LYRICS} distinct English lyrics, {FEWEST_LONG_LYRICS} "
            f"of them with more than {LONGEST} unique words, and this database has {lyrics:,} and {long_lyrics:,}. "
            "Load more, or keep to the reference calibration."
        )


def _as_one_row(table: pa.Table) -> pa.Table:
    """Each column as one list, as the UDF takes them. SQL's list() would need several times the memory."""
    lists = [pa.ListArray.from_arrays([0, len(table)], column.combine_chunks()) for column in table.columns]
    return pa.table(lists, table.column_names)


def _active(connection: DuckDBPyConnection) -> Rows:
    calibrations = fetch(connection, "novelty/calibrations")
    return Rows(calibrations.filter(calibrations["active"]))
