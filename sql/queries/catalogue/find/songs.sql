-- The songs that may be the one asked for. A parameter that is NULL asks nothing.
select song_id, external_id, artist, title, album, year, genre, artist_key, lyric_id
from named_songs
where ($song_id is null or song_id = $song_id)
    and ($external_id is null or external_id = $external_id)
    and ($artist_key is null or artist_key = $artist_key)
    and ($title_pattern is null or regexp_matches(title, $title_pattern))
order by song_id
