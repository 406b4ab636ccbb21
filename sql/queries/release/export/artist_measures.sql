-- One row per measured artist, with the unique words among their first words.
select artist_id, artist, words, vocabulary
from artist_measures
join release_artists using (artist)
order by artist_id
