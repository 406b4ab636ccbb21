-- The words that cannot be a piece of a line. In a script without spaces, or where a scraper lost them, a line is one word.
create temp table spelled_words as
with always_spelled as materialized (
    select word_id
    from words
    where in_dictionary or word in (from listed_words) or ($with_text and not starts_with(word, $unspelled))
),

short_and_latin as materialized (
    select word_id
    from words
    semi join (from used_words where lyrics >= 3) using (word_id)
    anti join always_spelled using (word_id)
    where regexp_full_match(word, $short_and_latin)
)

from always_spelled
union all
select word_id
from (select lyric_id, unnest(word_ids) as word_id from lyric_bags)
semi join short_and_latin using (word_id)
join lyric_artists using (lyric_id)
group by word_id
having count(distinct artist_id) >= 3
