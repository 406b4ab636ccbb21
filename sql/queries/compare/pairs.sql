-- One row per part and lyric that has a value, near-identical lyrics taken together. A lyric's year is its earliest,
-- and its artist the first who recorded it.
select
    part,
    if($earliest, min(number), family_lns(number)) as number,
    family_lns(value) as value,
    arg_min(artist, (coalesce(year, 9999), artist)) as artist,
    list(song_id) as song_ids
from (select song_id, if(isfinite(number), number, null) as number from numbers)
join parts using (song_id)
join song_values using (song_id)
join named_songs using (song_id)
where value is not null
group by part, family_id
order by 1, 2, 3, 4
