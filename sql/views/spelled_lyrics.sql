-- One row per song and spelling of its artist or album: the evidence on which names are joined and parted.
-- A few words, as in a notice or a title alone, are no evidence.
with lyrics as not materialized (
    select artist, album, title, coalesce(family_id, lyric_id) as family_id, distinct_words
    from songs
    anti join excluded_songs using (song_id)
    join lyric_statistics using (lyric_id)
    left join lyric_families using (lyric_id)
    where distinct_words >= 10
)

select 'artist' as kind, scope, folded, tidied, name, title, family_id, distinct_words
from lyrics
join names on kind = 'artist' and spelling = artist
union all
select 'album', albums.scope, albums.folded, albums.tidied, albums.name, title, family_id, distinct_words
from lyrics
join names as artists on artists.kind = 'artist' and artists.spelling = artist
join names as albums on albums.kind = 'album' and albums.spelling = album and albums.scope = artists.key
