update song_texts
set song_id = taken.song_id
from taken
where song_texts.song_id = row_id and row_id <> taken.song_id
