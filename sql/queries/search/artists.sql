-- One row per folded spelling of each artist.
select distinct folded, key, name
from names
where kind = 'artist' and folded <> ''
order by all
