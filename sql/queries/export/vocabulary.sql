-- One row per word of the released lyrics. Ids are alphabetical, so that they tell nothing of word order.
create temp table release_words as
with entries as (
    select unnest(word_ids) as word_id, unnest(counts) as count, lyric_id in (select lyric_id from lyric_scores) as passed
    from lyric_bags
),

used as (
    select word_id, count(*) filter (passed) as corpus_lyrics, sum(count * passed::integer)::bigint as corpus_count
    from entries
    group by word_id
)

select row_number() over (order by word)::integer as release_id, word_id, word, in_dictionary, corpus_lyrics, corpus_count
from used
join words using (word_id)
