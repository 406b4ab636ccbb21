-- One row per artist, from the chosen lyrics that nobody else recorded, whether their other songs were chosen or not.
with chosen_lyrics as (
    select family_id, family_lns(lns) as lns, family_lns(value) as value
    from scored_songs
    join chosen using (song_id)
    where not $every_lns and artist is not null
    group by family_id
),

lyrics as (
    select
        artist,
        coalesce(chosen_lyrics.lns, exclusive_lyrics.lns) as lns,
        if($by_lns, coalesce(chosen_lyrics.lns, exclusive_lyrics.lns), value) as value
    from exclusive_lyrics
    left join chosen_lyrics using (family_id)
    where $every_lns or chosen_lyrics.family_id is not null
)

select
    artist,
    count(*) as lyrics,
    trimean(lns) as lns,
    if($is_share, avg(value), trimean(if($by_lns, null, value))) as value,
    list(value) as scores
from lyrics
where value is not null
group by artist
