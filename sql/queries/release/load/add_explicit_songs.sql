insert into released_explicit_songs
select $load_id, song_ids.song_id
from released
join song_ids on released_id = released.song_id
