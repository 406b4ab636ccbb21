insert into supplied_labels
select $load_id, song_ids.song_id, subject
from released
join song_ids on released_id = released.song_id
