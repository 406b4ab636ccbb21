-- One row per song and genre that its record lists.
select song_id, unnest(string_split(genre_cells.genre, ';')) as genre, unnest(string_split(genre_key, ';')) as genre_key
from songs
join genre_cells on cell = songs.genre
