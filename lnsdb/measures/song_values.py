"""The measure that a typed name means, and each scored song's value of it."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import arguments
from lnsdb.errors import LnsdbError
from lnsdb.messages import Verb
from lnsdb.store import fetch, run
from lnsdb.wording import counted

_LABELS = {"lns": "LNS", "idf_trimean": "IDF trimean", "ttr": "TTR", "mtld": "MTLD", "mattr": "MATTR", "hdd": "HD-D"}


def measure_label(name: str) -> str:
    """A measure's name in a sentence."""
    return _LABELS.get(name, name.replace("_", " "))


def song_values(connection: DuckDBPyConnection, measure: str) -> tuple[str, pa.Table]:
    """The measure's own name, and the song_id, family_id and `value` of each scored song."""
    relations = dict(run(connection, "measures/measures"))
    [name] = arguments.chosen("measure", measure.lower().replace("hd-d", "hdd"), relations)
    if relations[name] == "song_measures" and (missing := run(connection, "measures/unmeasured")[0][0]):
        raise LnsdbError(f"The measures lack {counted(missing, 'scored song')}. Run ", Verb("measure"), " first.")
    return name, fetch(connection, "measures/song_values", measure=name, relation=relations[name])
