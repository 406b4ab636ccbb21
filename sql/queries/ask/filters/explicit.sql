-- Whether each song with words is explicit.
select song_id, explicit
from stored_audience
anti join excluded_songs using (song_id)
