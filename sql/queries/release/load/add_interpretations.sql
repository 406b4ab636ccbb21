insert into supplied_interpretations
select $load_id, position, song_ids.song_id, interpretation, rating
from released
join song_ids on released_id = released.song_id
