"""Attach listeners' interpretations to songs."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from lnsdb.files import numbers, read_table
from lnsdb.store import Store, value
from lnsdb.tagging.inputs import SONG_ROLES, Attached, attach, resolve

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
        options = {"columns": dict(columns or {}), "table": table, "replace": replace}
        load_id, added = attach(connection, "interpretations", source, options, incoming=incoming, resolved=resolved)
        songs = value(connection, "select count(distinct song_id) from interpretations where load_id = ?", load_id)
    blank = rows["text"].null_count
    return Attached(load_id, added, songs, unmatched, [f"Rows without a text: {blank:,}."] if blank else [])
