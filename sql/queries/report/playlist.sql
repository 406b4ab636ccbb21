-- The wanted songs that have an audio file, in order.
select song_id, artist, title, path, audio_path
from wanted
join song_paths using (song_id)
join named_songs using (song_id)
where audio_path is not null
order by place
