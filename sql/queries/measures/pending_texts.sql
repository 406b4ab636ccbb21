-- The texts of the pending songs, for a range of ids.
select song_id, lyrics
from song_texts
semi join pending using (song_id)
where song_id >= $first and song_id < $stop
