-- The given songs, each with its bag of words.
select song_id, lyric_id, title, word_ids, counts
from given
join lyric_bags using (lyric_id)
order by song_id
