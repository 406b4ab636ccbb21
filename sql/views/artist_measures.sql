-- One row per measured artist, with the unique words among their first `words`.
-- The row goes as soon as other words are their first.
with artists as (
    select distinct key as artist_key, name as artist
    from names
    where kind = 'artist'
)

select artist, artist_words as words, vocabulary
from measures_of_artists
semi join artist_measure_inputs using (artist_key, inputs_hash)
join artists using (artist_key)
cross join measure_settings
