-- One row per line, with each song's lines together. Songs come in the order of the file, and so do their lines
-- unless each has a number or a time of its own.
with lines as (
    from read_parquet($parts, union_by_name = true)
),

songs as (
    select song, min(position) as first_position, count(distinct place) = count(*) as is_numbered
    from lines
    group by song
)

select first_position, lines.* exclude (song, position, place)
from lines
join songs using (song)
order by first_position, if(is_numbered, place, null), position
