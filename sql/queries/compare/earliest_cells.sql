-- One row per item, in order, with the cell of the earliest of its songs that has one.
-- Most items have one song, and grouping millions of those would not fit in memory.
select item, cell
from (select item, song_ids[1] as song_id from items where len(song_ids) = 1)
left join cells using (song_id)
union all
select item, arg_min(cell, (coalesce(year, 9999), cell))
from (select item, unnest(song_ids) as song_id from items where len(song_ids) > 1)
join songs using (song_id)
left join cells using (song_id)
group by item
order by item
