-- One row per wanted artist and song of theirs.
select position, song_id
from wanted
join named_songs using (artist_key)
