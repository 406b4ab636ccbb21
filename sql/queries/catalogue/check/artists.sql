-- One row per folded spelling of an artist, with the artist whom it means and their number of songs.
with sizes as (
    select artist_key as key, count(*) as songs from named_songs group by artist_key
)

select distinct folded, name, sizes.songs
from names
join sizes using (key)
where kind = 'artist'
order by all
