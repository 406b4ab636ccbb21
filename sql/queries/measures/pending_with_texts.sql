-- One row per pending song with a text to measure, and the first of them that has the same text.
select song_id, if(text_hash is null, song_id, min(song_id) over (partition by text_hash, inputs_hash)) as first_song_id
from pending
join songs using (song_id)
semi join song_texts using (song_id)
where not not_a_lyric
order by song_id
