-- One row per measured artist, with the unique words among their first `words`.
-- The row goes as soon as a load, a removal or a re-clean changes which words those are.
with artists as (
    select distinct key as artist_key, name as artist
    from names
    where kind = 'artist'
)

select artist, artist_words as words, vocabulary
from measured_artists
semi join artist_opening_ends using (artist_key, song_id, fingerprint_sum)
join artists using (artist_key)
cross join measure_settings
