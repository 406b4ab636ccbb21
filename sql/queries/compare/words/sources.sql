-- One row per song of either group, with its length and its source: the artist, or within one artist the album.
with named as not materialized (
    from members join named_songs using (song_id)
),

kinds as materialized (
    select
        is_first,
        case
            when min(coalesce(artist_key, '')) < max(artist_key) then 'artist'
            when min(coalesce(album_key, '')) < max(album_key) then 'album'
            else 'song'
        end as kind,
        if(kind = 'artist', null, min(artist)) as sole_artist
    from named
    group by is_first
),

-- A song that lacks the name is a source of its own.
sourced as materialized (
    select
        is_first,
        lyric_id,
        case kind when 'artist' then artist_key when 'album' then album_key end is null as is_unnamed,
        if(is_unnamed, hash(song_id), hash(artist_key, if(kind = 'album', album_key, null))) as source
    from named
    join kinds using (is_first)
),

-- Over both groups, so that a source's songs weigh the same on either side.
sources as (
    select source, count(*) as source_songs from sourced group by source
)

select is_first, lyric_id, words, kind, sole_artist, is_unnamed, source, source_songs
from sourced
join sources using (source)
join kinds using (is_first)
join lyric_statistics using (lyric_id)
