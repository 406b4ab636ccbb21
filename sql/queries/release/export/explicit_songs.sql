-- One row per song with a strong word or a mask for one, which its bag of words may not show.
select song_id
from songs
semi join (select song_id from stored_audience where explicit) using (song_id)
order by song_id
