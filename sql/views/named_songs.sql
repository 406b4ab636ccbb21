-- One row per record loaded, with the best spelling and the folded key of its artist, album and genre.
-- An excluded song has no lyric here, and so counts nowhere.
select
    songs.song_id,
    external_id,
    artists.name as artist,
    artists.key as artist_key,
    songs.artist as artist_credit,
    title,
    albums.name as album,
    albums.key as album_key,
    year,
    genre_cells.genre,
    genre_key,
    case when excluded_songs.song_id is null then lyric_id end as lyric_id,
    not_a_lyric,
    excluded_songs.song_id is not null as is_excluded
from songs
left join excluded_songs on excluded_songs.song_id = songs.song_id
left join names as artists on artists.kind = 'artist' and artists.spelling = songs.artist
left join names as albums
    on albums.kind = 'album' and albums.spelling = songs.album and albums.scope = coalesce(artists.key, '')
left join genre_cells on cell = songs.genre
