-- One row per distinct song of either group, with its length and its source: the artist, or within one artist the album.
-- A song that is in both groups counts only in the smaller one.
with works as materialized (
    select is_first, work_id, arg_min(song_id, precedence) as song_id
    from chosen
    join song_versions using (song_id)
    group by all
),

smaller as (
    select if(count_if(is_first) = count_if(not is_first), null, count_if(is_first) < count_if(not is_first)) as is_first
    from works
),

kept as materialized (
    select is_first, song_id, lyric_id, artist_key, album_key
    from works
    join named_songs using (song_id)
    qualify count(*) over (partition by work_id) = 1 or is_first = (from smaller)
),

kinds as (
    select is_first, case
        when count(artist_key) > 0 and (count(artist_key) < count(*) or min(artist_key) < max(artist_key)) then 'artist'
        when count(album_key) > 0 and (count(album_key) < count(*) or min(album_key) < max(album_key)) then 'album'
        else 'song'
    end as kind
    from kept
    group by is_first
),

-- A song that lacks the name is a source of its own.
sourced as (
    select *, case kind when 'artist' then artist_key when 'album' then album_key end as name
    from kept
    join kinds using (is_first)
)

select
    is_first,
    lyric_id,
    words,
    kind,
    name is null as is_unnamed,
    min(song_id) over same_source as source,
    -- In both groups, so that a source's songs weigh the same on either side.
    count(*) over same_source as source_songs
from sourced
join lyric_statistics using (lyric_id)
window same_source as (partition by kind, artist_key, name, if(name is null, song_id, null))
