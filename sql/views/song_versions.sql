-- One row per scored song, with the work that it is a version of.
select song_id, artist_key, year, lyric_id, work_id, lns, precedence
from song_works
where lns is not null
