"""The view song_columns, which gives the user's own columns back their names and types."""

from collections import Counter

from duckdb import DuckDBPyConnection

from lnsdb.files import NumberStyle
from lnsdb.store import describe, quoted, run
from lnsdb.wording import quoted_names


def refresh_user_columns(connection: DuckDBPyConnection) -> list[str]:
    """Rebuild the view from the songs as they now are. Returns a note for each column whose numbers are in doubt."""
    selected, taken, notes = ["song_id"], {"song_id"}, []
    for name, is_numeric, all_integers, files in run(connection, "catalogue/describe_user_columns"):
        # SQL names ignore case, and map keys do not.
        alias = name or "unnamed"
        while alias.lower() in taken:
            alias += "_"
        taken.add(alias.lower())
        key = "'{}'".format(name.replace("'", "''"))
        cell = f"extra[{key}]"
        styles = [NumberStyle(Counter(counts), examples) for counts, examples in files or ()] if is_numeric else []
        if unread := next((style for style in styles if style.counts["comma"]), None):
            # Without a fault, an earlier version loaded the file, or a filter left out the cells at odds with these.
            fault = unread.fault(name) or f"The column {quoted_names([name])} has {unread.examples['comma']}."
            notes.append(f"{fault} It stays text until that file is loaded with its numbers written one way.")
        elif is_numeric:
            notes += [doubt for style in styles if (doubt := style.doubt(name))][:1]
            spelled = f"spelled_number({cell}, list_contains(decimal_commas, {key}))"
            cell = f"try_cast({spelled} as {'bigint' if all_integers else 'double'})"
        selected.append(f"{cell} as {quoted(alias)}")
    connection.execute(f"create or replace view song_columns as select {', '.join(selected)} from songs")
    describe(connection, ["song_columns"])
    return notes
