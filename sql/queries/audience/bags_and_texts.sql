-- The given songs, whose ids run from $first to $last, each with its bag of words and its text if it has one.
select given.*, word_ids, counts, lyrics
from given
join lyric_bags using (lyric_id)
left join (select song_id, lyrics from song_texts where song_id between $first and $last) using (song_id)
