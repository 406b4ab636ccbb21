-- One row per distinct song of either group. A song that is in both counts only in the smaller one.
-- Versions that tie in all else may still differ in their words, so the order of loading must not choose between them.
with works as materialized (
    select is_first, work_id, arg_min(song_id, struct_update(precedence, song_id := fingerprint)) as song_id
    from chosen
    join song_versions using (song_id)
    join lyric_bags using (lyric_id)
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
