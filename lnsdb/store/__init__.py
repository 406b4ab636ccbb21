"""DuckDB mechanics: opening the file, migrating it, building sql/ and running queries."""

from lnsdb.store.build import build as build_definitions
from lnsdb.store.comments import column_description, describe, first_sentence, quoted
from lnsdb.store.deleting import delete_everywhere
from lnsdb.store.migrate import own_tables
from lnsdb.store.queries import append, fetch, in_ranges, lent, next_id, run, text, value
from lnsdb.store.rows import Rows, distinct_names
from lnsdb.store.scratch import open_scratch, plan_for_one_row
from lnsdb.store.store import MEMORY_TO_STREAM, SANDBOX, Store, first_line

__all__ = [
    "MEMORY_TO_STREAM",
    "SANDBOX",
    "Rows",
    "Store",
    "append",
    "build_definitions",
    "column_description",
    "delete_everywhere",
    "describe",
    "distinct_names",
    "fetch",
    "first_line",
    "first_sentence",
    "in_ranges",
    "lent",
    "next_id",
    "open_scratch",
    "own_tables",
    "plan_for_one_row",
    "quoted",
    "run",
    "text",
    "value",
]
