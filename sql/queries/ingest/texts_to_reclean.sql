-- One row per song with a text, for a range of ids.
select song_id, title, prose, text_hash, lyrics
from song_texts
join songs using (song_id)
where song_id >= $first and song_id < $stop
order by song_id
