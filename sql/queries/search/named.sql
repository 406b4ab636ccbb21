-- The songs with any of these titles or by any of these artists, with the number of songs that their artist has.
with sizes as (
    select key as artist_key, sum(credited)::integer as artist_songs
    from (select artist, count(*) as credited from songs group by artist)
    join names on kind = 'artist' and spelling = artist
    group by key
)

select song_id, title, artist, artist_key, coalesce(artist_songs, 0) as artist_songs
from named_songs
left join sizes using (artist_key)
where not is_excluded and (title in (select title from titles) or artist_key in (select key from artists))
