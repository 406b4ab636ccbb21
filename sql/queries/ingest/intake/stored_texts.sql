-- What the database has cleaned, and so need not clean again.
select text_hash, title, prose
from songs
semi join song_texts using (song_id)
anti join restored_songs using (song_id)
where text_hash is not null
