-- One row per genre that one of the public cells lists.
select distinct song_genres.genre
from song_genres
join songs using (song_id)
semi join public_cells on public_cells.genre = songs.genre
