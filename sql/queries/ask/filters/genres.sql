-- The songs whose genre was loaded as any of these cells.
select song_id
from songs
where genre in (select unnest($cells::varchar[]))
