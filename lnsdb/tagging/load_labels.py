"""Label songs with their subjects."""

import ast
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files import name_of, read_table
from lnsdb.messages import Message, Parameter
from lnsdb.store import Store, run
from lnsdb.tagging.inputs import SONG_ROLES, Attached, attach, resolve

SUBJECT_HEADERS = (
    "subject|subjects",
    "topic|topics|theme|themes",
    "label|labels",
    "category|categories|class",
    "about",
    "tag|tags",
)
_MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-"})
_INCOMING = pa.schema([("position", pa.int64()), ("subject", pa.string())])


def load_subjects(
    store: Store,
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    replace: bool = False,
) -> Attached:
    """Add labels from a file or a data frame: a subject, and a song's id or its artist and title.

    A song has several subjects on several rows, or in one cell as a list or between semicolons or bars.
    `separator` names another mark, or with "" none. `replace` first drops all earlier labels.
    """
    rows = read_table(
        source,
        SONG_ROLES | {"subject": SUBJECT_HEADERS},
        required=["subject"],
        columns=columns,
        table=table,
        encoding=encoding,
    )
    cells = rows["subject"].to_pylist()
    subjects = split_cells(cells, separator)
    labels = [
        {"position": position, "subject": subject}
        for position, cell in zip(rows["position"].to_pylist(), cells, strict=True)
        for subject in subjects[cell]
    ]
    if not labels:
        advice = "Name the column with ", Parameter("columns", {"subject": "HEADER"}), "."
        raise LnsdbError(f"{name_of(source)}: no row has a subject. ", *advice)
    incoming = pa.Table.from_pylist(labels, _INCOMING)
    with store.writing() as connection:
        resolved, unmatched = resolve(connection, rows, source)
        options = {"columns": dict(columns or {}), "table": table, "separator": separator, "replace": replace}
        load_id, added = attach(connection, "subjects", source, options, incoming=incoming, resolved=resolved)
        [(songs, relabelled)] = run(connection, "tagging/labelled_by_load", load_id=load_id)
    notes = []
    if blank := sum(not subjects[cell] for cell in cells):
        notes.append(f"Rows without a subject: {blank:,}.")
    if relabelled:
        kept = f"{relabelled:,} of the songs keep subjects from earlier loads too. "
        notes.append(Message(kept, Parameter("replace", True), " drops those."))
    return Attached(load_id, added, songs, unmatched, notes)


def split_cells(cells: Sequence[str | None], separator: str | None) -> dict[str | None, list[str]]:
    """The subjects in each distinct cell."""
    split = {cell: _split(cell or "", separator) for cell in set(cells)}
    if separator is not None:
        return split
    # A comma may be part of a name, so it separates only where one side is a subject in its own right.
    known = {subject.lower() for subjects in split.values() for subject in subjects}
    for cell, subjects in split.items():
        if len(subjects) == 1 and any(part.lower() in known for part in _split(subjects[0], ",")):
            split[cell] = _split(subjects[0], ",")
    return split


def _split(cell: str, separator: str | None) -> list[str]:
    marks = r"[;|\n]" if separator is None else re.escape(separator)
    parts = re.split(marks, cell) if marks else [cell]
    if cell.startswith("["):  # A list from JSON or Parquet, or as pandas writes one to CSV.
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            parts = [str(part) for part in ast.literal_eval(re.sub(r"'\s+'", "', '", cell))]
    return [subject for part in parts if (subject := " ".join(part.split())) not in _MISSING]
