"""The bundled word frequencies and the reference calibration that belongs to them."""

import json
from collections.abc import Iterable
from datetime import datetime

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from pyarrow import csv

from lnsdb.novelty.limits import LONGEST, SHORTEST
from lnsdb.novelty.lookups import activate_calibration, replace_frequencies
from lnsdb.resources import DATA
from lnsdb.store import append, next_id, value
from lnsdb.text import ENGLISH, RULES_VERSION

CURVES_FILE = DATA / "calibration" / "curves.npz"
RECORD_FILE = DATA / "calibration" / "calibration.json"


def curves(lengths: Iterable[int]) -> NDArray[np.int32]:
    """The reference percentiles at these lengths, in millionths. The file holds their differences."""
    with np.load(CURVES_FILE) as differences:
        return np.array([differences[str(length)] for length in lengths]).cumsum(axis=1, dtype=np.int32)


def install_reference(connection: DuckDBPyConnection) -> None:
    """Give a new database its own copy of both, so that no upgrade moves its scores."""
    connection.execute("insert into cleaning_rules values (?)", [RULES_VERSION])
    install_frequencies(connection)
    install_calibration(connection)
    activate_calibration(connection)


def install_frequencies(connection: DuckDBPyConnection) -> None:
    table = csv.read_csv(
        ENGLISH.frequencies_file,
        parse_options=csv.ParseOptions(delimiter="\t", quote_char=False),
        convert_options=csv.ConvertOptions(column_types={"word": pa.string()}),
    )
    replace_frequencies(connection, table, name=ENGLISH.frequencies_name, documents=ENGLISH.document_total)


def install_calibration(connection: DuckDBPyConnection) -> None:
    """Add the reference calibration for today's cleaning rules, unless the database has it."""
    record = json.loads(RECORD_FILE.read_text(encoding="utf-8"))
    present = "select count(*) from calibrations where name = 'reference' and rules_version = ?"
    if value(connection, present, record["rules_version"]):
        return
    calibration_id = next_id(connection, "calibrations", "calibration_id")
    record |= {"calibration_id": calibration_id, "name": "reference", "active": False}
    record["made_at"] = datetime.fromisoformat(record["made_at"])
    append(connection, "calibrations", pa.Table.from_pylist([record]))
    lengths = np.arange(SHORTEST, LONGEST + 1, dtype=np.int32)
    percentiles = curves(lengths)
    millionths = pa.FixedSizeListArray.from_arrays(percentiles.ravel(), percentiles.shape[1])
    rows = {"calibration_id": np.full(len(lengths), calibration_id), "unique_words": lengths, "millionths": millionths}
    append(connection, "calibration_curves", pa.table(rows))
