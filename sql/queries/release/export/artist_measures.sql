-- One row per measured artist, with the unique words in a sample of their songs.
select artist_id, artist, words, vocabulary, low_vocabulary, high_vocabulary
from artist_measures
join release_artists using (artist)
order by artist_id
