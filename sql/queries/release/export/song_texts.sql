-- One row per song that came with a text, with that text as it was loaded.
select song_id, lyrics
from song_texts
semi join songs using (song_id)
where song_id >= $first and song_id < $stop
order by song_id
