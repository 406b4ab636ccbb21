-- One row per table or view that lnsdb did not make and that a subquery of these conditions names.
select name
from (
    select table_name from duckdb_tables() where not temporary
    union all
    select view_name from duckdb_views() where not internal and not temporary
) as relations (name)
where regexp_matches(lower($conditions), '\bfrom\b')
    and not list_contains($own, name)
    and regexp_matches(lower($conditions), '(^|\W)' || regexp_escape(lower(name)) || '(\W|$)')
order by name
