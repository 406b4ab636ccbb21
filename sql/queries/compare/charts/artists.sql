-- One row per folded spelling of an artist in the database, with the artist whom it means.
select distinct folded, key, name
from names
where kind = 'artist'
order by all
