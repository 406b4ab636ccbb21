-- One row per song of a group, with its bag of words.
select source, source_songs, word_ids, counts
from members
join lyric_bags using (lyric_id)
