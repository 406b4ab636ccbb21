"""The view song_columns, which gives the user's own columns back their names and types."""

from duckdb import DuckDBPyConnection

from lnsdb.store import describe, run


def refresh_user_columns(connection: DuckDBPyConnection, first_load_id: int = 0) -> None:
    """Take note of the columns in loads from this one on, and rebuild the view."""
    connection.execute("delete from user_columns where load_id >= ?", [first_load_id])
    run(connection, "catalogue/describe_user_columns", first_load_id=first_load_id)
    selected, taken = ["song_id"], {"song_id"}
    for name, type_name in run(connection, "catalogue/user_column_types"):
        # SQL names ignore case, and map keys do not.
        alias = name or "unnamed"
        while alias.lower() in taken:
            alias += "_"
        taken.add(alias.lower())
        cell = "extra['{}']".format(name.replace("'", "''"))
        typed = cell if type_name == "varchar" else f"replace({cell}, ',', '')::{type_name}"
        selected.append('{} as "{}"'.format(typed, alias.replace('"', '""')))
    connection.execute(f"create or replace view song_columns as select {', '.join(selected)} from songs")
    describe(connection, ["song_columns"])
