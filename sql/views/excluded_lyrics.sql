-- One row per lyric that only excluded songs have.
select lyric_id
from songs
left join excluded_songs on excluded_songs.song_id = songs.song_id
where lyric_id in (select lyric_id from songs semi join excluded_songs using (song_id))
group by lyric_id
having count(excluded_songs.song_id) = count(*)
