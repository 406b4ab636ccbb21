-- The songs of this level or an easier one.
select song_id, level
from song_audience
where level <= $level
