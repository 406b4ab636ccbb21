-- One row per restored song that is set aside, with its text.
select song_id, title, prose, text_hash, lyrics
from (from songs semi join restored_songs using (song_id) where not_a_lyric)
join song_texts using (song_id)
order by song_id
