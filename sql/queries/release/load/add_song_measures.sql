insert into measured_songs by name
from released
semi join songs using (song_id)
