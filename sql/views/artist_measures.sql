-- One row per measured artist, with the unique words in a sample of `words` words from their songs.
-- The row goes as soon as they have other lyrics.
with artists as (
    select distinct key as artist_key, name as artist
    from names
    where kind = 'artist'
)

select artist, artist_words as words, vocabulary, low_vocabulary, high_vocabulary
from measures_of_artists
semi join artist_measure_inputs using (artist_key, inputs_hash)
join artists using (artist_key)
cross join measure_settings
