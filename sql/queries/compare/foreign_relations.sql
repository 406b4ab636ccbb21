-- One row per table, view or macro that lnsdb did not make and that these conditions read or call.
with relations (name) as (
    select table_name from duckdb_tables() where not temporary
    union all
    select view_name from duckdb_views() where not internal and not temporary
),

candidates (name, ending) as (
    select name, '(\W|$)' from relations where regexp_matches(lower($conditions), '\bfrom\b')
    union all
    select function_name, '"?\s*\(' from duckdb_functions() where not internal and function_type like '%macro'
)

select name
from candidates
where not list_contains($own, name)
    and regexp_matches(lower($conditions), '(^|\W)' || regexp_escape(lower(name)) || ending)
order by name
