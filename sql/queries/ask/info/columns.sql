-- One row per column of the relation asked for or, with none, of every described relation.
with described as (
    select table_name from duckdb_tables() where comment is not null
    union all
    select view_name from duckdb_views() where comment is not null
)

select table_name as relation, column_name as "column", lower(data_type) as type, comment as description
from duckdb_columns()
where not internal and coalesce(lower(table_name) = $relation, table_name in (from described))
order by relation, column_index
