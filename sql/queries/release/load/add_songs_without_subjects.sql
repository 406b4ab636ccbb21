insert into tags by name
select song_ids.song_id, true as is_released, []::varchar[] as subjects, []::double[] as scores
from song_ids
semi join released on released_id = released.song_id
anti join tags on tags.song_id = song_ids.song_id
order by song_ids.song_id
