-- One row per song whose text was loaded as prose on purpose, and so is scored though it may read as no song.
select song_id
from songs
semi join song_texts using (song_id)
where prose
order by song_id
