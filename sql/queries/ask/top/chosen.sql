-- The passing songs, or all, each with its value of a measure.
select song_id, value
from song_values
where $every_song or song_id in (select song_id from passing)
