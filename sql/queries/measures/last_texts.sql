-- The songs in which pending artists' first words end, and how many of their words are needed.
select song_id, words, lyrics
from song_texts
join pending_openings using (song_id)
where is_last and song_id >= $first and song_id < $stop
