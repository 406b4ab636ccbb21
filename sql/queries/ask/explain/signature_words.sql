-- The words that an artist returns to. The weight is the number of their lyrics that use a word, times the
-- logarithm of how far its share of their lyrics exceeds its share of the frequency table's documents.
with entries as (
    select unnest(word_ids) as word_id
    from lyric_bags
    where lyric_id in (select lyric_id from own_lyrics)
),

uses as (
    select word_id, count(*) as lyrics
    from entries
    group by word_id
    -- In a large catalogue, two lyrics are too often a song and a medley that has it.
    having count(*) >= greatest(least(2, $lyrics), $lyrics / 50)
)

select word, lyrics, idf, lyrics * (idf + log10(lyrics / $lyrics)) as weight
from uses
join words using (word_id)
join word_idfs using (word)
where weight > 0
order by weight desc, word
limit $limit
