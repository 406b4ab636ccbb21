-- One row per other version of a song: its copies, covers and remixes.
with work as materialized (
    select work_id from song_works where song_id = $song_id
),

lyrics as (
    select lyric_id from linked_lyrics semi join work using (work_id)
    union
    select work_id from work
)

select song_id, artist, title, album, year, lns
from song_scores
where song_id in (select song_id from songs semi join lyrics using (lyric_id)) and song_id <> $song_id
order by year, artist, title, song_id
limit $most
