-- Number the release's artists and albums, in the order of their folded names.
create temp table release_artists as
select row_number() over (order by artist_key) as artist_id, artist_key, artist
from (select distinct key as artist_key, name as artist from names where kind = 'artist');

create temp table release_albums as
select row_number() over (order by artist_key, album_key) as album_id, artist_key, album_key, artist, album
from (select distinct artist_key, album_key, artist, album from named_songs where album is not null)
