"""Fold the spellings of artists, albums and genres together, and choose the one to show."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.keys import artist_key, main_artist, name_key, spelling_rank
from lnsdb.store import fetch, run


def refresh_names(connection: DuckDBPyConnection) -> None:
    """Make `names` match the spellings in `songs`. Only new spellings are folded."""
    spellings = fetch(connection, "catalogue/spellings")
    is_new = spellings["key"].is_null()
    new = spellings.filter(is_new).to_pylist()
    for row in new:
        is_artist = row["kind"] == "artist"
        row["tidied"] = main_artist(row["spelling"]) if is_artist else " ".join(row["spelling"].split())
        row["key"] = artist_key(row["spelling"]) if is_artist else name_key(row["spelling"])
        row["rank"] = spelling_rank(row["tidied"])
    folded = pa.concat_tables([spellings.drop_null(), pa.Table.from_pylist(new, spellings.schema)])
    connection.execute("delete from names")
    run(connection, "catalogue/choose_names", spellings=folded)
    run(connection, "catalogue/refresh_genres")
