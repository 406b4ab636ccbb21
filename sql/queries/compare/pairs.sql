-- One row per part and lyric that has a value, near-identical lyrics taken together. A lyric's year is its earliest,
-- and its artist the first who recorded it.
with valued as materialized (
    select part, family_id, song_id, if(isfinite(number), number, null) as number, value, artist, year
    from numbers
    join parts using (song_id)
    join song_values using (song_id)
    join named_songs using (song_id)
    where value is not null
),

-- Only these are grouped: lists and names for millions of groups would not fit in memory.
repeated as materialized (
    select family_id from valued group by part, family_id having count(*) > 1
)

select part, number, value, artist, [song_id] as song_ids
from valued
anti join repeated using (family_id)
union all
select
    part,
    if($earliest, min(number), family_lns(number)),
    family_lns(value),
    arg_min(artist, (coalesce(year, 9999), artist)),
    list(song_id)
from valued
semi join repeated using (family_id)
group by part, family_id
order by 1, 2, 3, 4
