insert into measured_songs by name
from released_song_measures
semi join songs using (song_id)
