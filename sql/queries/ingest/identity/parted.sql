-- One row per paired row that now has neither the names nor the lyric of a song that another collection holds too.
select pairs.row_id, pairs.record_id
from pairs
join rows using (row_id)
join known on known.record_id = pairs.record_id
where known.is_shared
    and rows.is_wanted
    and not coalesce(rows.names = known.names or rows.lyric = known.lyric or rows.text = known.text, false)
