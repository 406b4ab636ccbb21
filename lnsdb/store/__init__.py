"""DuckDB mechanics: opening the file, migrating it, building sql/ and running queries."""

from lnsdb.store.build import build as build_definitions
from lnsdb.store.build import own_names
from lnsdb.store.comments import column_description, describe, first_sentence
from lnsdb.store.damage import damage_named
from lnsdb.store.deleting import delete_everywhere, delete_from
from lnsdb.store.kept import kept, kept_until_changed
from lnsdb.store.queries import append, as_table, fetch, fetch_for, in_ranges, next_id, quoted, run, text, value
from lnsdb.store.rows import Rows, distinct_names
from lnsdb.store.scratch import open_scratch, plan_for_one_row
from lnsdb.store.store import MEMORY_TO_STREAM, OFFLINE, SANDBOX, Store, first_line, memory_limited
from lnsdb.store.threads import Functions
from lnsdb.store.waiting import Busy
