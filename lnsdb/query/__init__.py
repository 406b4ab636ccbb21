"""SQL that a user wrote, run within what it is allowed to do."""

from lnsdb.query.charts import CHART_YEARS_NOTE
from lnsdb.query.conditions import (
    NO_CHART_YEARS,
    chart_entries,
    chart_years,
    song_cells,
    song_columns,
    song_numbers,
    songs_where,
)
from lnsdb.query.sql import Parameters, sql, sql_batches, sql_to_file
