-- One row per distinct lyric and distinct word in it.
with bag_entries as (
    select lyric_id, unnest(word_ids) as word_id, unnest(counts) as count
    from lyric_bags
),

vocabulary as (
    select word_id, word, idf
    from words
    left join word_idfs using (word)
)

select lyric_id, word, count, idf
from bag_entries
join vocabulary using (word_id)
