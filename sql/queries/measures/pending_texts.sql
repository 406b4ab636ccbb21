-- The texts of the pending songs, for a range of ids. A page that is no song has no words to measure.
select song_id, if(not_a_lyric, '', lyrics) as lyrics
from song_texts
join (select song_id, not_a_lyric from songs) using (song_id)
semi join pending using (song_id)
where song_id >= $first and song_id < $stop
