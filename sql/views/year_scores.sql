-- One row per year, with the trimean of its distinct lyrics' scores.
with year_lyrics as (
    select year, family_lns(lns) as lns
    from scored_songs
    where year is not null
    group by year, family_id
)

select year, count(*) as lyrics, trimean(lns) as lns
from year_lyrics
group by year
