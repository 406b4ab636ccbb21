-- One row per given song and distinct word of its lyric.
with entries as (
    select place, unnest(word_ids) as word_id, unnest(counts) as count
    from given
    join songs using (song_id)
    join lyric_bags using (lyric_id)
)

select place, word, count
from entries
join words using (word_id)
