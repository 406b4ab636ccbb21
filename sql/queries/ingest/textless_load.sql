-- The first load that supplies a song without its text.
select min(load_id)
from supplies
join records using (record_id)
anti join song_texts using (song_id)
