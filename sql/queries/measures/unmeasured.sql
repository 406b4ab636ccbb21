-- How many scored songs have not been measured.
select count(*)
from scored_songs
anti join song_measures using (song_id)
