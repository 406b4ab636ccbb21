-- One row per word of the released lyrics, spelled out only where it cannot be a piece of a line.
-- In a script without spaces, or where a scraper lost them, a whole line is one word.
-- Ids are alphabetical, with the withheld words last, so that they tell nothing of word order or spelling.
create temp table release_words as
with entries as (
    select unnest(word_ids) as word_id, unnest(counts) as count, lyric_id in (select lyric_id from lyric_scores) as passed
    from lyric_bags
    semi join lyric_statistics using (lyric_id)
),

used as (
    select word_id, count(*) filter (passed) as corpus_lyrics, sum(count * passed::integer)::bigint as corpus_count
    from entries
    group by word_id
),

always_spelled as (
    select word_id
    from words
    where in_dictionary or word in (from listed_words) or ($with_text and not starts_with(word, $unspelled))
),

short_and_latin as (
    select word_id from words anti join always_spelled using (word_id) where regexp_full_match(word, $short_and_latin)
),

-- All versions of a lyric count for one artist, so that covers do not vouch for each other.
lyric_artists as (
    select distinct lyric_id, min(artist_key) over (partition by coalesce(family_id, lyric_id)) as artist_key
    from named_songs
    left join lyric_families using (lyric_id)
),

widespread as (
    select word_id
    from (select artist_key, unnest(word_ids) as word_id from lyric_bags join lyric_artists using (lyric_id))
    semi join short_and_latin using (word_id)
    group by word_id
    having count(distinct artist_key) >= 3
),

spelled as (
    select word_id, word from words where word_id in (from always_spelled union all from widespread)
)

select
    row_number() over (order by spelled.word nulls last, word_hash)::integer as release_id,
    word_id,
    words.word as stored_word,
    spelled.word,
    if(spelled.word is null, format('{:016x}', word_hash), null) as word_hash,
    in_dictionary,
    corpus_lyrics,
    corpus_count
from used
join words using (word_id)
left join spelled using (word_id)
