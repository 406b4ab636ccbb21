-- One row per song that a load restored, with its text.
select song_id, title, prose, text_hash, lyrics
from songs
join song_texts using (song_id)
where song_id in (select song_id from corrections where load_id = $load_id and action = 'restore')
order by song_id
