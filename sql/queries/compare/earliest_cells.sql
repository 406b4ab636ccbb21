-- One row per item, in order, with the cell of the earliest of its songs that has one.
select item, arg_min(cell, (coalesce(year, 9999), cell)) as cell
from (select item, unnest(song_ids) as song_id from items)
join songs using (song_id)
left join cells using (song_id)
group by item
order by item
