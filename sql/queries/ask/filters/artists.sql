-- The songs of any of these artists.
select song_id
from songs
where artist in (select spelling from names where kind = 'artist' and list_contains($keys, key))
