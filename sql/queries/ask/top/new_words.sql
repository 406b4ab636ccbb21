-- For each song shown, in order, the words that are not known: the most used first.
with entries as (
    select song_id, unnest(word_ids) as word_id, unnest(counts) as count
    from shown_songs
    join songs using (song_id)
    join lyric_bags using (lyric_id)
),

unknown as (
    select song_id, list((-count, word)) as entries
    from entries
    anti join known_words using (word_id)
    join words using (word_id)
    group by song_id
)

select coalesce(list_transform(list_sort(entries), lambda entry: entry[2]), []) as words
from shown_songs
left join unknown using (song_id)
order by place
