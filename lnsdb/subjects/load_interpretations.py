"""Attach listeners' interpretations to songs."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from lnsdb.files import numbers, read_table
from lnsdb.ingest import next_load_id
from lnsdb.store import Store, run, value
from lnsdb.subjects.inputs import SONG_ROLES, Attached, record, resolve

_ROLES = SONG_ROLES | {
    "text": (
        "interpretation|interpretations",
        "text",
        "comment|comment text|comments",
        "explanation|annotation|commentary|meaning|review",
        "body|content",
    ),
    "rating": ("rating", "score", "votes|upvotes|likes|points|votes total"),
}


def load_interpretations(
    store: Store,
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
    replace: bool = False,
) -> Attached:
    """Add texts from a file or a data frame, each with a song's id or names and perhaps a rating.

    A text that a song already has only takes its new rating. `replace` first drops all earlier ones.
    """
    rows = read_table(source, _ROLES, required=["text"], columns=columns, table=table, encoding=encoding)
    ratings = numbers(rows, "rating", source)
    incoming = pa.table({"position": rows["position"], "interpretation": rows["text"], "rating": ratings})
    incoming = incoming.filter(rows["text"].is_valid())
    with store.writing() as connection:
        resolved, unmatched = resolve(connection, rows, source)
        if replace:
            connection.execute("delete from interpretations")
        load_id = next_load_id(connection)
        run(connection, "subjects/update_ratings", incoming=incoming, resolved=resolved)
        [(added,)] = run(
            connection, "subjects/add_interpretations", incoming=incoming, resolved=resolved, load_id=load_id
        )
        songs = value(connection, "select count(distinct song_id) from interpretations where load_id = ?", load_id)
        options = {"columns": dict(columns or {}), "table": table, "replace": replace}
        recorded = record(connection, "interpretations", source, added, options)
    blank = rows["text"].null_count
    return Attached(recorded, added, songs, unmatched, [f"Rows without a text: {blank:,}."] if blank else [])
