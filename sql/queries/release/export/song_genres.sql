-- One row per song and genre that its record lists.
select song_id, genre
from song_genres
order by song_id, genre
