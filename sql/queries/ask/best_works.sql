-- One row per work that has a hit, bar those shown already. Of equal hits, the work with most versions is the best known.
with all_works as materialized (
    -- As in song_works, which would look up every song's names too.
    select song_id, coalesce(work_id, lyric_id, -song_id) as work_id
    from songs
    left join linked_lyrics using (lyric_id)
),

found as (
    select work_id, max(relevance) as relevance, min(place) as place
    from hits
    join all_works using (song_id)
    where work_id not in (select work_id from all_works semi join shown using (song_id))
    group by work_id
),

leading_works as materialized (
    select work_id, relevance, place, count(*) as versions, list(song_id) as song_ids
    from found
    join all_works using (work_id)
    group by all
    order by relevance desc, place, versions desc, work_id
    limit $limit
),

chosen as (
    select arg_min(song_id, precedence) as song_id, work_id
    from song_works
    where song_id in (
        select song_id
        from (select unnest(song_ids) as song_id from leading_works)
        where $any_song or song_id in (select song_id from showable)
    )
    group by work_id
)

select song_id, external_id, artist, title, album, year, genre, lns, relevance
from song_scores
join chosen using (song_id)
join leading_works using (work_id)
order by relevance desc, place, versions desc, work_id
