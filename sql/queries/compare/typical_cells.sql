-- One row per item, in order, with the median of its songs' numbers or the commonest of their texts.
with counted as (
    select item, cell, count(*) over (partition by item, cell) as songs
    from (select item, unnest(song_ids) as song_id from items)
    left join cells using (song_id)
)

select if($is_number, quantile_disc(cell, 0.5), arg_min(cell, (-songs, cell))) as cell
from counted
group by item
order by item
