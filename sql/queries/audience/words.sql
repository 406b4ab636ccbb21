-- One row per word that the given songs use.
select word_id, word
from words
where word_id in (
    select distinct word_id from (select unnest(word_ids) as word_id from lyric_bags semi join given using (lyric_id))
)
