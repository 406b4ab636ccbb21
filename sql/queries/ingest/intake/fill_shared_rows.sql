-- A text without words leaves a shared song its lyric, and still corrects its cells.
update incoming
set
    keeps_lyric = true,
    has_text = false,
    lyric_id = songs.lyric_id,
    text_hash = songs.text_hash,
    not_a_lyric = songs.not_a_lyric,
    prose = songs.prose
from shared
join songs using (song_id)
where incoming.row_id = shared.row_id and has_text and incoming.lyric_id is null and songs.lyric_id is not null;

-- A source says nothing about the columns that it lacks, so a shared song keeps what the others say.
with said as (
    select song_id, 0 as row_id, artist, title, album, year, genre, extra, decimal_commas, lyric_id
    from songs
    semi join shared using (song_id)
    union all
    select song_id, row_id, artist, title, album, year, genre, extra, decimal_commas, lyric_id
    from incoming
    join shared using (row_id)
),

others as (
    select
        song_id,
        arg_max(columns('^(artist|title|album|year|genre|lyric_id)$'), row_id),
        list_reduce(list(extra order by row_id), lambda older, newer: map_concat(older, newer)) as extra,
        flatten(list(decimal_commas)) as decimal_commas
    from said
    group by song_id
),

has as (
    select
        source,
        count(columns('^(artist|title|album|year|genre)$')) > 0,
        list_distinct(flatten(list(distinct map_keys(extra)))) as names
    from incoming
    semi join shared using (source)
    group by source
)

update incoming
set
    artist = if(has.artist, incoming.artist, others.artist),
    title = if(has.title, incoming.title, others.title),
    album = if(has.album, incoming.album, others.album),
    year = if(has.year, incoming.year, others.year),
    genre = if(has.genre, incoming.genre, others.genre),
    extra = map_from_entries(list_filter(
        map_entries(map_concat(others.extra, incoming.extra)),
        lambda cell: map_contains(incoming.extra, cell.key) or not list_contains(has.names, cell.key)
    )),
    decimal_commas = nullif(list_sort(list_distinct(list_concat(
        incoming.decimal_commas,
        list_filter(others.decimal_commas, lambda name: not list_contains(has.names, name))
    ))), []),
    -- Nor does a text without words replace a lyric that this load brings: the row counts as that lyric's bag.
    has_text = has_text and (incoming.lyric_id is not null or others.lyric_id is null),
    lyric_id = coalesce(incoming.lyric_id, others.lyric_id),
    borrowed = nullif(list_filter(
        [
            if(not has.artist and others.artist is not null, 'artist', null),
            if(not has.title and others.title is not null, 'title', null),
            if(not has.album and others.album is not null, 'album', null),
            if(not has.year and others.year is not null, 'year', null),
            if(not has.genre and others.genre is not null, 'genre', null),
            if(not has_text or (incoming.lyric_id is null and others.lyric_id is not null), 'text', null),
            if(keeps_lyric or (incoming.lyric_id is null and others.lyric_id is not null), 'bag', null)
        ] || ['extra.' || name for name in map_keys(others.extra) if not list_contains(has.names, name)],
        lambda cell: cell is not null
    ), [])
from shared
join others using (song_id)
join has using (source)
where incoming.row_id = shared.row_id
