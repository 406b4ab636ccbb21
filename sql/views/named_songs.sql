-- One row per record loaded, with the best spelling and the folded key of its artist, album and genre.
select
    song_id,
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
    lyric_id,
    not_a_lyric
from songs
left join names as artists on artists.kind = 'artist' and artists.spelling = songs.artist
left join names as albums
    on albums.kind = 'album' and albums.spelling = songs.album and albums.scope = coalesce(artists.key, '')
left join genre_cells on cell = songs.genre
