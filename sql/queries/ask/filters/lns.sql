-- The songs with a score in this range.
select song_id
from scored_songs
where lns between $min_lns and $max_lns
