select distinct title
from named_songs
where title is not null and ($artist_key is null or artist_key = $artist_key)
order by title
