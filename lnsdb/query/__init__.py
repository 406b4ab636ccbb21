"""SQL that a user wrote, run within what it is allowed to do."""

from lnsdb.query.conditions import chart_years, song_cells, song_columns, song_numbers, songs_where
from lnsdb.query.sql import Parameters, SqlOptions, sql, sql_batches, sql_to_file
