select table_name
from duckdb_columns()
semi join duckdb_tables() using (table_oid)
where column_name = $column
