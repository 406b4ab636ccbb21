-- One row per song that came as a table of counts, with its bag.
create temp table counted_bags as
select song_id, not_a_lyric, word_ids, counts
from songs
join lyric_bags using (lyric_id)
anti join song_texts using (song_id)
order by song_id
