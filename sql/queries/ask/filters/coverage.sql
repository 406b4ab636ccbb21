-- The candidates, or any songs, of whose words this percentage or more is known.
with wanted as (
    select song_id, lyric_id
    from songs
    where $every_song or song_id in (select song_id from candidates)
),

entries as (
    select lyric_id, unnest(word_ids) as word_id, unnest(counts) as count
    from lyric_bags
    where $every_song or lyric_id in (select lyric_id from wanted)
),

coverages as (
    select lyric_id, 100 * coalesce(sum(count) filter (known_words.word_id is not null), 0) / sum(count) as coverage
    from entries
    left join known_words using (word_id)
    group by lyric_id
)

select song_id, coverage
from wanted
join coverages using (lyric_id)
where coverage >= $coverage
