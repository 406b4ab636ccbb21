-- One row per artist's album, from its chosen lyrics. Its year is their middle one, so a bonus track does not move it.
with lyrics as (
    select artist, album, min(year) as year, family_lns(lns) as lns, family_lns(if($by_lns, lns, value)) as value
    from scored_songs
    left join chosen using (song_id)
    where album is not null and ($every_lns or chosen.song_id is not null)
    group by artist, album, family_id
)

select
    album,
    artist,
    count(*) as lyrics,
    trimean(lns) as lns,
    quantile_disc(year, 0.5) as year,
    if($is_share, avg(value), trimean(value)) as value,
    list(value) as scores
from lyrics
where value is not null
group by artist, album
