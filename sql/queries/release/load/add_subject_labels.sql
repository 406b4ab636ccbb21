insert into subject_labels
select $load_id, song_id + $shift, subject
from released
where song_id + $shift in (select song_id from songs where load_id = $load_id)
