select song_id, lyrics
from song_texts
semi join wanted using (song_id)
where song_id between $first and $last
