-- One row per table and view, with its columns. Those with a description come first.
select table_name, list(column_name order by column_index)
from duckdb_columns()
where not internal
group by table_name
order by count(comment) = 0, table_name
