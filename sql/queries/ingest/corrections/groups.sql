-- The songs that a row about an artist's numbered titles, or about their year, means.
select song_id
from named_songs
where artist_key is not distinct from $artist_key
    and if($kind = 'titles', title similar to '[0-9]+', year = try_cast($name as integer))
order by song_id
