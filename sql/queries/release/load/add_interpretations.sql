insert into interpretations
select $load_id, position, song_id + $shift, interpretation, rating
from released
where song_id + $shift in (select song_id from songs where load_id = $load_id)
