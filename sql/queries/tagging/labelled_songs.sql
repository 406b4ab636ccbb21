-- The labelled songs, in an order that does not depend on how songs were loaded.
select song_id, subjects, first_version, artist_key, title, interpretations
from labelled_songs
order by text_hash, song_id
