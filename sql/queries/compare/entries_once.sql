-- The pairs, with the different lyrics of one entry of a chart taken together.
with listed as materialized (
    select pair, min(entry) as entry
    from (select pair, unnest(song_ids) as song_id from pairs)
    join entries using (song_id)
    group by pair
)

select part, number, value, artist, song_ids
from pairs
anti join listed using (pair)
union all
select part, if($earliest, min(number), median(number)), median(value), min(artist), flatten(list(song_ids))
from pairs
join listed using (pair)
group by part, entry
order by 1, 2, 3, 4
