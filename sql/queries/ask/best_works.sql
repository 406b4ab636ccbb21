-- One row per work that has a hit, bar those shown already. Of equal works, the one with most hits is the best known.
with found as materialized (
    select song_id, work_id
    from song_works
    where song_id in (select song_id from hits union all select song_id from shown)
),

leading_works as materialized (
    select work_id, max(relevance) as relevance, min(place) as place, count(*) as versions
    from hits
    join found using (song_id)
    where work_id not in (select work_id from found semi join shown using (song_id))
    group by work_id
    order by relevance desc, place, versions desc, work_id
    limit $limit
),

-- The works' songs, found from their lyrics, so that only those need their names looked up.
versions as (
    select song_id from found semi join leading_works using (work_id)
    union
    select song_id from songs semi join (from linked_lyrics semi join leading_works using (work_id)) using (lyric_id)
    union
    select song_id from songs semi join leading_works on lyric_id = work_id
),

chosen as (
    select unnest(arg_min(struct_pack(song_id, lns), precedence)), work_id
    from song_works
    where song_id in (from versions where $any_song or song_id in (select song_id from showable))
    group by work_id
)

select song_id, external_id, artist, title, album, year, genre, lns, relevance
from named_songs
join chosen using (song_id)
join leading_works using (work_id)
order by relevance desc, place, versions desc, work_id
