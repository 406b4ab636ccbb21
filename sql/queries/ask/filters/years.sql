-- The songs from a range of years, of which one end may be open.
select song_id
from songs
where year between coalesce($first_year, year) and coalesce($last_year, year)
