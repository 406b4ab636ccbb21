select distinct lyric_id
from songs
semi join pending using (song_id)
where lyric_id is not null
