-- The songs with any of these titles or by any of these artists, with the number of songs that their artist has.
with found as materialized (
    select song_id, title, artist, artist_key
    from named_songs
    where not is_excluded and song_id in (
        select song_id
        from songs
        where title in (select title from titles)
            or artist in (select spelling from names semi join artists using (key) where kind = 'artist')
    )
),

sizes as (
    select key as artist_key, count(*)::integer as artist_songs
    from songs
    join names on kind = 'artist' and spelling = artist
    where key in (select artist_key from found)
    group by key
)

select song_id, title, artist, artist_key, coalesce(artist_songs, 0) as artist_songs
from found
left join sizes using (artist_key)
