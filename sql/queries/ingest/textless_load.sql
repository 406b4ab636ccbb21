-- The first release that supplies a lyric without its text. Other rules may have judged it and dropped other lines.
select min(load_id)
from supplies
join records using (record_id)
semi join (from songs where lyric_id is not null) using (song_id)
anti join song_texts using (song_id)
where is_release
