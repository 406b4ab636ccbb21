-- One row per described table, view and macro.
select table_name as name, 'table' as kind, comment as description from duckdb_tables() where comment is not null
union all
select view_name, 'view', comment from duckdb_views() where comment is not null and not internal
union all
select function_name || '(' || array_to_string(parameters, ', ') || ')', 'macro', comment
from duckdb_functions()
where comment is not null and not internal
order by kind desc, name
