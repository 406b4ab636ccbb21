-- The labelled songs, in an order that does not depend on how songs were loaded.
select song_id, subjects, first_version, artist_key, title, interpretations
from labelled_songs
where has_text or not $needs_texts
order by text_hash, fingerprint, song_id
