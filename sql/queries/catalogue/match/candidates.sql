-- One row per titled song by a wanted artist.
select song_id, artist_key, title
from named_songs
semi join wanted using (artist_key)
where title is not null
