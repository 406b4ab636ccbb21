-- One row per chosen song, with the names that the privacy filter must see.
select song_id, external_id, artist, title, album, year, genre
from songs
semi join chosen using (song_id)
