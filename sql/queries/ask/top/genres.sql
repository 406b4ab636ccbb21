-- One row per genre, from its chosen lyrics. A song counts in each genre that it lists.
with lyrics as (
    select song_genres.genre, min(artist) as artist, family_lns(lns) as lns, family_lns(if($by_lns, lns, value)) as value
    from scored_songs
    join song_genres using (song_id)
    left join chosen using (song_id)
    where $every_lns or chosen.song_id is not null
    group by song_genres.genre, family_id
)

select
    genre,
    count(*) as lyrics,
    trimean(lns) as lns,
    count(distinct artist) as artists,
    if($is_share, avg(value), trimean(value)) as value
from lyrics
where value is not null
group by genre
