insert into song_texts
select song_id + $shift, lyrics
from released
where song_id + $shift in (select song_id from songs where load_id = $load_id)
