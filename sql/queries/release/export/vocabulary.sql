-- One row per word of the released lyrics, spelled out only if it is among the spelled_words.
-- Ids are alphabetical, with the withheld words last, so that they tell nothing of word order or spelling.
create temp table release_words as
with shown as (
    select *, if(word_id in (from spelled_words), word, null) as spelling
    from words
    join used_words using (word_id)
)

select
    row_number() over (order by spelling nulls last, word_hash)::integer as release_id,
    word_id,
    word as stored_word,
    spelling as word,
    if(spelling is null, format('{:016x}', word_hash), null) as word_hash,
    in_dictionary,
    corpus_lyrics,
    corpus_count
from shown;

drop table used_words;
drop table spelled_words;
drop table lyric_artists
