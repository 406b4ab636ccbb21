-- One row per song that has an LNS, with the keys that group scores count by.
-- Near-identical lyrics share a family_id.
select
    song_id,
    artist,
    artist_key,
    title,
    album,
    album_key,
    year,
    genre,
    genre_key,
    lyric_id,
    coalesce(family_id, lyric_id) as family_id,
    lns
from named_songs
join lyric_percentiles using (lyric_id)
left join lyric_families using (lyric_id)
