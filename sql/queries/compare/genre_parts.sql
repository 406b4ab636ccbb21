-- One row per song and genre, as the part of the songs that it is in.
select distinct song_id, genre as part
from song_genres
