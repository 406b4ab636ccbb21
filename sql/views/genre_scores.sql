-- One row per genre, with the trimean of its distinct lyrics' scores.
with genre_lyrics as (
    select genre, family_lns(lns) as lns
    from scored_songs
    where genre is not null
    group by genre, family_id
)

select genre, count(*) as lyrics, trimean(lns) as lns
from genre_lyrics
group by genre
