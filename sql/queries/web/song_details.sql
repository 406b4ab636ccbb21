-- One row per song, with what a list shows beside its names.
select song_id, level, explicit, subjects
from songs
left join song_audience using (song_id)
left join current_tags using (song_id)
order by song_id
