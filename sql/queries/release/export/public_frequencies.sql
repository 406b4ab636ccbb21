-- The frequency table, which may have been counted from lyrics, without any piece of a line.
-- A word that the release withholds goes by its hash. Of those that it does not use, an unlisted one stays only if it is
-- short, in Latin letters, and in none of the database's lyrics.
create temp table release_frequencies as
select coalesce($unspelled || word_hash, frequencies.word) as word, document_count, word_count
from frequencies
left join release_words on stored_word = frequencies.word
where stored_word is not null
    or frequencies.word in (from listed_words)
    or (regexp_full_match(frequencies.word, $short_and_latin) and frequencies.word not in (select word from words))
