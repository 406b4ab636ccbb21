-- The bag of each song in a range of ids that has no stored text.
with textless as (
    select song_id, lyric_id
    from songs
    anti join (select song_id from song_texts where song_id >= $first and song_id < $stop) using (song_id)
    where song_id >= $first and song_id < $stop
)

select song_id, coalesce(word_ids, []) as word_ids, coalesce(counts, []) as counts
from textless
left join lyric_bags using (lyric_id)
order by song_id
