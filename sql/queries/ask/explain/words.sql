-- One lyric's rows of lyric_words, without joining the whole vocabulary first.
with entries as (
    select unnest(word_ids) as word_id, unnest(counts) as count
    from lyric_bags
    where lyric_id = $lyric_id
),

spelled as materialized (
    select word, count
    from entries
    join words using (word_id)
)

select word, count, idf
from spelled
left join (from word_idfs semi join spelled using (word)) using (word)
