-- One row per artist in the database.
select distinct key, name
from names
where kind = 'artist' and key <> ''
order by key
