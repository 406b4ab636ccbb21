"""The view song_columns, which gives the user's own columns back their names and types."""

from duckdb import DuckDBPyConnection

from lnsdb.files import NumberStyle
from lnsdb.store import describe, quoted, run


def refresh_user_columns(connection: DuckDBPyConnection) -> list[str]:
    """Rebuild the view from the songs as they now are. Returns a note for each column whose numbers are in doubt."""
    selected, taken, notes = ["song_id"], {"song_id"}, []
    for name, examples, all_integers in run(connection, "catalogue/describe_user_columns"):
        # SQL names ignore case, and map keys do not.
        alias = name or "unnamed"
        while alias.lower() in taken:
            alias += "_"
        taken.add(alias.lower())
        cell = "extra['{}']".format(name.replace("'", "''"))
        if examples and "text" not in examples:
            style = NumberStyle(examples)
            if style.is_mixed:
                notes.append(f"{style.doubt(name)} It stays text until they are written one way.")
            else:
                notes += [style.doubt(name)] if style.is_ambiguous else []
                cell = f"try_cast(plain_number({cell}, '{style.mark}') as {'bigint' if all_integers else 'double'})"
        selected.append(f"{cell} as {quoted(alias)}")
    connection.execute(f"create or replace view song_columns as select {', '.join(selected)} from songs")
    describe(connection, ["song_columns"])
    return notes
