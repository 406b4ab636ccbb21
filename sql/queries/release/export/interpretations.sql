-- One row per listener's interpretation of a song.
select song_id, interpretation, rating
from interpretations
semi join songs using (song_id)
order by song_id, load_id, position
