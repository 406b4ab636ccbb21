-- One row per song, with its metadata and its lexical novelty score or the reason why it has none.
select
    song_id,
    external_id,
    artist_id,
    song_scores.artist,
    artist_credit,
    title,
    album_id,
    song_scores.album,
    year,
    genre,
    stored.lyric_id,
    status,
    unique_words,
    idf_trimean,
    lns
from song_scores
-- An excluded song keeps its bag, so that it can be restored.
join (select song_id, lyric_id from songs) as stored using (song_id)
left join release_artists using (artist)
left join release_albums
    on release_albums.album = song_scores.album and release_albums.artist is not distinct from song_scores.artist
order by song_id
