-- The texts of the wanted songs, for a range of ids.
select song_id, lyrics
from song_texts
semi join wanted using (song_id)
where song_id >= $first and song_id < $stop
