-- One row per record of a named collection whose file, or the archive that it lies in, is among these paths.
with passed_over as (
    select unnest($paths::varchar[]) as path
),

named as (
    select record_id, string_split(path, $sep) as parts from records where collection = $name
)

select distinct record_id
from named, generate_series(1, len(parts)) as levels (depth)
where array_to_string(parts[:depth], $sep) in (from passed_over)
