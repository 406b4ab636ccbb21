-- One row per distinct song of either group. A song that is in both counts only in the smaller one.
with works as materialized (
    select is_first, work_id, arg_min(song_id, precedence) as song_id
    from chosen
    join song_versions using (song_id)
    group by all
),

sizes as (
    select is_first, count(*) as size from works group by is_first
),

smallest as (
    select work_id, min(size) as size
    from works
    join sizes using (is_first)
    group by work_id
    having count(*) = 1 or min(size) < max(size)
)

select is_first, song_id
from works
join sizes using (is_first)
semi join smallest using (work_id, size)
