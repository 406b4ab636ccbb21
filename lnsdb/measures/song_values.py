"""The measure that a typed name means, and each scored song's value of it."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import arguments
from lnsdb.catalogue import all_subjects
from lnsdb.errors import LnsdbError
from lnsdb.messages import Verb
from lnsdb.store import fetch, run
from lnsdb.wording import counted

_SUBJECT = "subject:"
_LABELS = {"lns": "LNS", "idf_trimean": "IDF trimean", "ttr": "TTR", "mtld": "MTLD", "mattr": "MATTR", "hdd": "HD-D"}


def is_share(name: str) -> bool:
    """Whether a song's value is 1 if it is about a subject, and 0 if not."""
    return name.lower().startswith(_SUBJECT)


def measure_label(name: str) -> str:
    """A measure's name in a sentence."""
    if is_share(name):
        return f"the share of songs about {name.removeprefix(_SUBJECT)}"
    return _LABELS.get(name, name.replace("_", " "))


def song_values(
    connection: DuckDBPyConnection, measure: str, *, also_offer: Sequence[str] = ()
) -> tuple[str, pa.Table]:
    """The measure's own name, and the song_id, family_id and `value` of each scored song.

    An unknown name is answered with the choices, and with those that the caller has ruled out and would `also_offer`.
    """
    if is_share(measure):
        return _subject_values(connection, measure[len(_SUBJECT) :].strip())
    relations = dict(run(connection, "measures/measures"))
    [name] = arguments.chosen("measure", measure.lower().replace("hd-d", "hdd"), [*relations, *also_offer])
    if relations[name] == "song_measures" and (missing := run(connection, "measures/unmeasured")[0][0]):
        raise LnsdbError(f"The measures lack {counted(missing, 'scored song')}. Run ", Verb("measure"), " first.")
    return name, fetch(connection, "measures/song_values", measure=name, relation=relations[name])


def _subject_values(connection: DuckDBPyConnection, typed: str) -> tuple[str, pa.Table]:
    names = [_SUBJECT + subject for subject in all_subjects(connection)]
    name = arguments.chosen("measure", _SUBJECT + typed, names)[0]
    return name, fetch(connection, "measures/subject_values", subject=name.removeprefix(_SUBJECT))
