insert into measures_of_songs by name
select released.* replace (song_ids.song_id as song_id)
from released
join song_ids on released_id = released.song_id
