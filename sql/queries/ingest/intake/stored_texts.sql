-- The hash of each text that the database has, and so need not clean again.
select distinct text_hash
from songs
semi join song_texts using (song_id)
where text_hash is not null
order by text_hash
