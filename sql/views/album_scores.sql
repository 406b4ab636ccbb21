-- One row per artist's album, with the trimean of its distinct lyrics' scores.
with album_lyrics as (
    select artist, album, family_lns(lns) as lns
    from scored_songs
    where album is not null
    group by artist, album, family_id
)

select album, artist, count(*) as lyrics, trimean(lns) as lns
from album_lyrics
group by artist, album
