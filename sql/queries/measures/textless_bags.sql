-- The textless songs' bags, for a range of lyrics.
select song_id, coalesce(word_ids, []) as word_ids, coalesce(counts, []) as counts
from textless_songs
left join (from lyric_bags where lyric_id >= $first and lyric_id < $stop) using (lyric_id)
where lyric_id >= $first and lyric_id < $stop
