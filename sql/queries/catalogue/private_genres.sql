-- One row per genre that none but the withheld cells list.
select song_genres.genre
from song_genres
join songs using (song_id)
group by song_genres.genre
having bool_and(songs.genre in (select cell from withheld))
